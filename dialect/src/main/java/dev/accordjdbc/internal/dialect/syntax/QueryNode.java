package dev.accordjdbc.internal.dialect.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A query as it was written. */
public sealed interface QueryNode extends StatementNode {
  record Select(
      boolean distinct,
      List<Node> distinctOn,
      List<Item> items,
      @Nullable FromNode from,
      @Nullable Node where,
      @Nullable List<Node> groupBy,
      @Nullable Node having)
      implements QueryNode {
    /** SELECT * FROM it. */
    public static Select allOf(FromNode from) {
      List<Item> star = List.of(new Item(new Node.Star(List.of()), null));
      return new Select(false, List.of(), star, from, null, null, null);
    }
  }

  record ValueRows(List<List<Node>> rows) implements QueryNode {}

  /**
   * A row for each element of a collection.
   *
   * @param keepsNull whether NULL gives one NULL instead of no row, which leaves ANY and ALL
   *     unknown
   */
  record Elements(Node collection, boolean keepsNull) implements QueryNode {}

  /** The rows of generate_series. */
  record Series(Node first, Node last, Node step) implements QueryNode {}

  record Combined(SetOperator operator, boolean all, List<QueryNode> operands)
      implements QueryNode {}

  /** A query with the clauses that may follow it. */
  record Ordered(QueryNode body, Tail tail) implements QueryNode {}

  record With(List<Definition> definitions, QueryNode body) implements QueryNode {}

  /** How a {@link Combined} query joins its operands. */
  enum SetOperator {
    UNION,
    INTERSECT,
    EXCEPT
  }

  /** An entry of a select list. */
  record Item(Node value, @Nullable String alias) {}

  /** A key of ORDER BY. */
  record Order(Node value, boolean descending, boolean nullsFirst) {}

  /**
   * ORDER BY, OFFSET, LIMIT and FOR UPDATE.
   *
   * @param locked null without FOR UPDATE; otherwise the tables named, or empty for all
   */
  record Tail(
      List<Order> order,
      @Nullable Node offset,
      @Nullable Node limit,
      boolean withTies,
      @Nullable List<String> locked) {
    public static final Tail NONE = new Tail(List.of(), null, null, false, null);
  }

  /**
   * A query that WITH gives a name.
   *
   * @param uses how often the statement reads from that name
   */
  record Definition(
      String name, List<String> columns, QueryNode query, boolean recursive, int uses) {}
}
