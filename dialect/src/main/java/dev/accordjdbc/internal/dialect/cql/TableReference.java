package dev.accordjdbc.internal.dialect.cql;

import dev.accordjdbc.internal.dialect.schema.TableName;
import dev.accordjdbc.internal.dialect.text.StatementText;
import dev.accordjdbc.internal.dialect.text.Token;
import dev.accordjdbc.internal.dialect.text.TokenReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A place where a statement names a table.
 *
 * @param start the index of its first token
 * @param end the index after its last
 */
public record TableReference(@Nullable String keyspace, String name, int start, int end) {
  private static final Set<String> BEFORE_TABLE = Set.of("from", "into", "update");
  private static final Set<String> CQL_VERBS =
      Set.of("select", "insert", "upsert", "update", "delete");

  /** The first table of a SELECT, INSERT, UPDATE or DELETE, if its tokens show one. */
  public static @Nullable TableReference target(StatementText statement) {
    List<Token> tokens = statement.tokens();
    if (!tokens.get(0).isOneOf(CQL_VERBS)) {
      return null;
    }
    int depth = 0;
    for (int i = 0; i < tokens.size(); i++) {
      depth += Brackets.depthChange(tokens.get(i));
      if (depth == 0
          && tokens.get(i).isOneOf(BEFORE_TABLE)
          && (i == 0 || !tokens.get(i - 1).is("distinct"))) {
        return at(tokens, i + 1);
      }
    }
    return null;
  }

  /** Every table of a CQL statement. The words before them are reserved in CQL. */
  static List<TableReference> all(StatementText statement) {
    List<Token> tokens = statement.tokens();
    List<TableReference> references = new ArrayList<>();
    for (int i = 0; i < tokens.size(); i++) {
      TableReference reference = tokens.get(i).isOneOf(BEFORE_TABLE) ? at(tokens, i + 1) : null;
      if (reference != null) {
        references.add(reference);
      }
    }
    return references;
  }

  static TableReference read(TokenReader in) {
    TableReference reference = at(in.statement().tokens(), in.position());
    if (reference == null) {
      throw in.expected("a table");
    }
    in.seek(reference.end);
    return reference;
  }

  private static @Nullable TableReference at(List<Token> tokens, int start) {
    if (start >= tokens.size() || !tokens.get(start).isName()) {
      return null;
    }
    String first = tokens.get(start).value();
    return start + 2 < tokens.size()
            && tokens.get(start + 1).is(".")
            && tokens.get(start + 2).isName()
        ? new TableReference(first, tokens.get(start + 2).value(), start, start + 3)
        : new TableReference(null, first, start, start + 1);
  }

  /** Its full name, or null if neither it nor the connection names a keyspace. */
  public @Nullable TableName in(@Nullable String currentKeyspace) {
    String chosen = keyspace == null ? currentKeyspace : keyspace;
    return chosen == null ? null : new TableName(chosen, name);
  }
}
