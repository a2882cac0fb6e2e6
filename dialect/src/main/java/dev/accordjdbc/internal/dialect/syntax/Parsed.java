package dev.accordjdbc.internal.dialect.syntax;

import dev.accordjdbc.internal.dialect.text.StatementText;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A syntax tree with what its markers and references stand for.
 *
 * @param parameterNames null for a marker without a name
 * @param literals the value of each {@link Node.LiteralRef}
 */
public record Parsed<T>(T tree, List<@Nullable String> parameterNames, List<Object> literals) {
  private static final Trees<StatementNode> STATEMENTS = new Trees<>(Grammar::statement);
  private static final Trees<Node> EXPRESSIONS = new Trees<>(Grammar::expression);

  /** Its tree may be that of other statements, which differ only in their literals. */
  public static Parsed<StatementNode> statement(StatementText text) {
    Parsed<StatementNode> insert = ConstantRows.parse(text, STATEMENTS::shared);
    return insert != null ? insert : STATEMENTS.shared(text);
  }

  /** With a tree of its own, which holds its literals. It means what {@link #statement} does. */
  public static Parsed<StatementNode> unsharedStatement(StatementText text) {
    return STATEMENTS.unshared(text);
  }

  public static Parsed<Node> expression(StatementText text) {
    return EXPRESSIONS.shared(text);
  }
}
