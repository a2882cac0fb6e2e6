package dev.accordjdbc.internal.dialect.syntax;

import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.text.StatementText;
import dev.accordjdbc.internal.dialect.text.Token;
import dev.accordjdbc.internal.dialect.text.TokenReader;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads the VALUES of an INSERT that lists only constants, as those of a dump do. Their number,
 * NULLs and signs would otherwise give nearly every such statement a shape of its own.
 */
final class ConstantRows {
  private static final QueryNode STAND_IN =
      new QueryNode.ValueRows(List.of(List.of(new Node.Literal(null))));

  private final TokenReader in;
  private final Atoms atoms;

  private ConstantRows(StatementText text) {
    in = new TokenReader(text);
    atoms = new Atoms(in, Node.Literal::new);
  }

  /**
   * Null for any other statement, and for one with a fault, which a parse of the whole reports.
   *
   * @param parser is given the statement with one NULL in place of its rows
   */
  static @Nullable Parsed<StatementNode> parse(
      StatementText text, Function<StatementText, Parsed<StatementNode>> parser) {
    List<Token> tokens = text.tokens();
    if (tokens.isEmpty() || !(tokens.get(0).is("insert") || tokens.get(0).is("upsert"))) {
      return null;
    }
    try {
      return new ConstantRows(text).insert(parser);
    } catch (DbException e) {
      return null;
    }
  }

  private @Nullable Parsed<StatementNode> insert(
      Function<StatementText, Parsed<StatementNode>> parser) {
    while (!in.atEnd() && !in.accept("values")) {
      in.next();
    }
    int start = in.position();
    List<List<Node>> rows = list(this::row);
    if (rows == null || !(in.atEnd() || in.at("on") || in.at("returning"))) {
      return null;
    }
    Parsed<StatementNode> rest = parser.apply(withStandIn(start, in.position()));
    return rest.tree() instanceof WriteNode.Insert insert && insert.rows().equals(STAND_IN)
        ? new Parsed<>(
            insert.withRows(new QueryNode.ValueRows(rows)), rest.parameterNames(), rest.literals())
        : null;
  }

  private StatementText withStandIn(int start, int end) {
    List<Token> all = in.statement().tokens();
    Token open = all.get(start);
    List<Token> tokens = new ArrayList<>(all.subList(0, start + 1));
    tokens.add(new Token(Token.Type.WORD, "null", open.end(), open.end()));
    tokens.addAll(all.subList(end - 1, all.size()));
    return new StatementText(in.statement().text(), tokens);
  }

  private @Nullable List<Node> row() {
    List<Node> row = in.accept("(") ? list(this::constant) : null;
    return row != null && in.accept(")") ? row : null;
  }

  private @Nullable Node constant() {
    if (in.accept("null")) {
      return new Node.Literal(null);
    }
    if (in.at("true") || in.at("false")) {
      return new Node.Literal(in.next().is("true"));
    }
    boolean negative = in.accept("-");
    Node atom = atoms.read();
    if (atom == null || atoms.hasParameters()) {
      return null;
    }
    return negative ? new Node.Negate(atom) : atom;
  }

  /** Items with commas between them, or null if one is. */
  private <T> @Nullable List<T> list(Supplier<@Nullable T> reader) {
    List<T> items = new ArrayList<>();
    do {
      T item = reader.get();
      if (item == null) {
        return null;
      }
      items.add(item);
    } while (in.accept(","));
    return items;
  }
}
