package dev.accordjdbc.internal.dialect.bind;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.query.Relation;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.schema.TableName;
import dev.accordjdbc.internal.dialect.syntax.Node;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What surrounds a query.
 *
 * @param literals those of the statement or view whose text it is part of
 * @param named the queries that WITH has named
 * @param locked whether FOR UPDATE applies to its tables
 * @param viewDepth how many views it lies in
 */
public record Environment(
    Binding binding,
    @Nullable String keyspace,
    List<Object> literals,
    Correlation correlation,
    Map<String, NamedQuery> named,
    boolean locked,
    int viewDepth) {
  /** Gives the relation for one mention of a name that WITH defined. */
  public interface NamedQuery {
    Relation read(Environment reader);
  }

  public Table table(List<String> parts) {
    return binding.table(qualify(parts));
  }

  /** The node's value if it is a literal. Null for NULL, and for any other node. */
  @Nullable Object literal(Node node) {
    if (node instanceof Node.LiteralRef reference) {
      return literals.get(reference.index());
    }
    return node instanceof Node.Literal literal ? literal.value() : null;
  }

  TableName qualify(List<String> parts) {
    if (parts.size() > 1) {
      return new TableName(parts.get(0), parts.get(1));
    }
    if (keyspace == null) {
      throw Failure.UNKNOWN_TABLE.because(
          "No keyspace is set for "
              + parts.get(0)
              + ". Name one in the URL, call setSchema, or qualify the name.");
    }
    return new TableName(keyspace, parts.get(0));
  }

  Environment with(Correlation other) {
    return new Environment(binding, keyspace, literals, other, named, false, viewDepth);
  }

  Environment with(String name, NamedQuery query) {
    Map<String, NamedQuery> more = new HashMap<>(named);
    more.put(name, query);
    return new Environment(binding, keyspace, literals, correlation, more, locked, viewDepth);
  }

  Environment locking(boolean lock) {
    return new Environment(binding, keyspace, literals, correlation, named, lock, viewDepth);
  }

  Environment inView(Table view, List<Object> itsLiterals) {
    return new Environment(
        binding,
        view.name().keyspace(),
        itsLiterals,
        Correlation.none(),
        Map.of(),
        locked,
        viewDepth + 1);
  }
}
