package dev.accordjdbc.internal.dialect.syntax;

import dev.accordjdbc.internal.dialect.type.SqlType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression as it was written, before names and types are known. */
public sealed interface Node {
  /** A column, after any table and keyspace that qualify it. */
  record Name(List<String> parts) implements Node {
    public String last() {
      return parts.get(parts.size() - 1);
    }

    public List<String> qualifier() {
      return parts.subList(0, parts.size() - 1);
    }

    @Override
    public String toString() {
      return String.join(".", parts);
    }
  }

  /** Every column, or those of one table. */
  record Star(List<String> qualifier) implements Node {}

  record Literal(@Nullable Object value) implements Node {}

  /** Stands for one of {@link Parsed#literals} in a tree that several statements share. */
  record LiteralRef(int index) implements Node {}

  /** A parameter, counted from 0. */
  record Marker(int index) implements Node {}

  /** The word DEFAULT in place of a value. */
  record Default() implements Node {}

  record Not(Node operand) implements Node {}

  record Negate(Node operand) implements Node {}

  /** AND or OR of any number of operands. */
  record Logical(boolean and, List<Node> operands) implements Node {}

  /** One of + - * / %. */
  record Calculate(String operator, Node left, Node right) implements Node {}

  /** One of = &lt;&gt; &lt; &lt;= &gt; &gt;=. */
  record Compare(String operator, Node left, Node right) implements Node {}

  /** IS NOT DISTINCT FROM, which also stands for IS NULL, IS TRUE and IS FALSE. */
  record Same(Node left, Node right) implements Node {}

  record Between(Node operand, Node low, Node high) implements Node {}

  record Like(Node text, Node pattern, @Nullable Node escape, boolean ignoreCase) implements Node {}

  record In(Node operand, List<Node> candidates) implements Node {}

  /** A comparison with ANY or ALL rows of a query. IN is = ANY. */
  record Quantified(String operator, boolean all, Node operand, QueryNode query) implements Node {}

  record Exists(QueryNode query) implements Node {}

  record Subquery(QueryNode query) implements Node {}

  record Row(List<Node> fields) implements Node {}

  record Case(@Nullable Node operand, List<Node> whens, List<Node> thens, Node otherwise)
      implements Node {}

  record Cast(Node operand, SqlType type) implements Node {}

  record NextValue(List<String> sequence) implements Node {}

  /** A call of a scalar, aggregate or window function. */
  record Invoke(
      String name,
      List<Node> arguments,
      boolean distinct,
      List<QueryNode.Order> order,
      @Nullable Node filter,
      @Nullable Over over)
      implements Node {
    /** Syntax that is carried as a call, under a name that no function can have. */
    public static final String GROUPING_SETS = "GROUPING SETS";

    public static final String ARRAY = "ARRAY";

    public static Invoke of(String name, Node... arguments) {
      return new Invoke(name, List.of(arguments), false, List.of(), null, null);
    }
  }

  /** What the distances of a window's frame are measured in. */
  enum FrameUnit {
    ROWS,
    GROUPS,
    RANGE
  }

  record Over(
      List<Node> partition, List<QueryNode.Order> order, FrameUnit unit, Edge start, Edge end) {}

  /**
   * One end of a window's frame.
   *
   * @param direction -1 for PRECEDING, 0 for CURRENT ROW, 1 for FOLLOWING
   * @param distance null if unbounded or the current row
   */
  record Edge(int direction, @Nullable Node distance) {}
}
