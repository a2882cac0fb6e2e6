package dev.accordjdbc.conformance.query;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;

/** Writes random queries and writes whose results SQL defines. */
final class StatementGenerator {
  private static final String ALL = String.join(", ", Shape.COLUMNS);

  private final ExpressionGenerator any;

  StatementGenerator(Random random, List<Shape> shapes) {
    any = new ExpressionGenerator(random, shapes);
  }

  static Answer.Generated contents(Shape table) {
    return Answer.Generated.of("select " + ALL + " from " + table.name());
  }

  Answer.Generated query() {
    if (any.chance(15)) {
      return any.finish(inKeyOrder(), true);
    }
    if (any.chance(10)) {
      return any.finish(windowed(), false);
    }
    String sql = rows(2);
    if (any.chance(10)) {
      sql =
          "with w as ("
              + rows(0)
              + ") select * from w "
              + any.oneOf("where a > 1", "union all select * from w where b = 2");
    }
    boolean ordered = any.chance(40);
    return any.finish(ordered ? sql + orderAndPage(Shape.COLUMNS) : sql, ordered);
  }

  /** A query with the columns that every table has. */
  private String rows(int depth) {
    if (depth > 0 && any.chance(12)) {
      return select(depth - 1)
          + any.oneOf(" union", " intersect", " except")
          + (Reference.isPostgres() && any.chance(50) ? " all " : " ")
          + select(depth - 1);
    }
    return select(depth);
  }

  private String select(int depth) {
    List<String> scope = new ArrayList<>();
    List<String> where = new ArrayList<>();
    StringBuilder from = new StringBuilder(source(depth, scope, where));
    for (int joins = any.oneOf(0, 0, 1, 1, 2); joins > 0 && depth > 0; joins--) {
      List<String> before = List.copyOf(scope);
      String source = source(depth, scope, where);
      String alias = scope.get(scope.size() - 1);
      String on =
          any.chance(85)
              ? any.several(1, 2, " and ", () -> any.link(alias, before))
              : any.condition(scope, 0);
      String more = any.chance(25) ? " and " + any.condition(scope, 0) : "";
      if (Reference.isPostgres() && any.chance(20)) {
        from.append(" full join ").append(source);
        on = alias + ".b = " + any.pick(before) + ".c";
      } else {
        from.append(any.oneOf(" join ", " join ", " left join ", " left join ", " right join "))
            .append(source);
      }
      from.append(" on ").append(on).append(more);
    }
    if (any.chance(50)) {
      where.add(any.condition(scope, depth));
    }
    String body =
        " from " + from + (where.isEmpty() ? "" : " where " + String.join(" and ", where));
    return any.chance(25)
        ? grouped(scope, body)
        : "select " + (any.chance(20) ? "distinct " : "") + items(scope, depth) + body;
  }

  private String source(int depth, List<String> scope, List<String> where) {
    String alias = any.alias();
    scope.add(alias);
    if (depth > 1 && any.chance(20)) {
      // H2 wrongly moves outer conditions below the LIMIT of a UNION.
      boolean paged = any.chance(25);
      String rows = paged && !Reference.isPostgres() ? select(depth - 1) : rows(depth - 1);
      return "(" + rows + (paged ? orderAndPage(Shape.COLUMNS) : "") + ") " + alias;
    }
    Shape table = any.table();
    if (any.chance(scope.size() == 1 ? 35 : 10)) {
      where.add(any.onKey(table, alias));
    }
    return table.name() + " " + alias;
  }

  private String items(List<String> scope, int depth) {
    return "%s as a, %s as b, %s as c, %s as s, %s.d as d"
        .formatted(
            any.pick(scope) + ".a",
            any.integer(scope, 0),
            any.integer(scope, depth),
            any.text(scope, 1),
            any.pick(scope));
  }

  private String grouped(List<String> scope, String body) {
    List<String> keys =
        any.chance(20)
            ? List.of()
            : List.of(any.pick(scope) + ".a", any.pick(scope) + ".s").subList(0, 1 + any.below(2));
    Supplier<String> aggregate =
        () ->
            "cast(%s(%s%s)%s as int)"
                .formatted(
                    any.oneOf("count", "sum", "min", "max"),
                    any.chance(25) ? "distinct " : "",
                    any.pick(scope) + ".b + " + any.integer(scope, 0),
                    any.chance(15) ? " filter (where " + any.condition(scope, 0) + ")" : "");
    String having =
        (any.chance(50) || keys.isEmpty() ? aggregate.get() : keys.get(0))
            + any.comparator()
            + any.below(4);
    return "select %s as a, cast(count(*) as int) as b, %s as c, %s as s, %s(%s.d) as d%s%s%s"
        .formatted(
            keys.isEmpty() ? aggregate.get() : keys.get(0),
            aggregate.get(),
            keys.size() > 1 ? keys.get(1) : "max(" + any.pick(scope) + ".s)",
            any.oneOf("sum", "min", "max"),
            any.pick(scope),
            body,
            keys.isEmpty() ? "" : " group by " + String.join(", ", keys),
            any.chance(30) ? " having " + having : "");
  }

  private String order(List<String> columns) {
    return " order by "
        + columns.stream()
            .map(c -> c + any.oneOf("", "", " desc", " desc", " nulls first", " desc nulls last"))
            .collect(joining(", "));
  }

  private String orderAndPage(List<String> columns) {
    return order(columns)
        + any.oneOf(
            "",
            " limit " + (1 + any.below(4)),
            " limit 3 offset " + any.below(3),
            " offset 1 rows fetch first 2 rows only");
  }

  private String inKeyOrder() {
    Shape table = any.table();
    List<String> key = table.key().isEmpty() ? List.of("a", "b") : table.key();
    List<String> sorted = key.subList(any.below(key.size()), key.size());
    return "select "
        + String.join(", ", sorted)
        + " from "
        + table.name()
        + " t where "
        + any.onKey(table, "t")
        + orderAndPage(sorted);
  }

  /** Functions that tell rows apart order them by every column. */
  private String windowed() {
    String partition = any.oneOf("", "partition by a", "partition by s, c");
    String byAll = "(" + partition + order(Shape.COLUMNS);
    String byOne = "(" + partition + order(List.of(any.oneOf("b", "c")));
    String frame =
        " between "
            + any.oneOf("unbounded preceding", "2 preceding", "1 preceding", "current row")
            + " and "
            + any.oneOf("current row", "1 following", "unbounded following")
            + ")";
    String aggregate = any.oneOf("sum(c)", "count(b)", "min(s)", "avg(d)", "count(*)") + " over ";
    return "select %s, %s over %s), %s over %s), %s over %s, %s from %s"
        .formatted(
            ALL,
            any.oneOf("rank()", "dense_rank()", "percent_rank()", "cume_dist()"),
            byOne,
            any.oneOf("row_number()", "ntile(3)", "lag(b)", "lead(c, 2, -1)"),
            byAll,
            any.oneOf("first_value(b)", "last_value(s)", "nth_value(c, 2)"),
            byAll + " rows" + frame,
            aggregate
                + any.oneOf(
                    byAll + " rows" + frame,
                    byOne + " groups" + frame,
                    byOne + ")",
                    "(" + partition + ")"),
            any.table().name());
  }

  Answer.Generated insert(Shape table, int mostRows) {
    List<String> columns =
        Shape.COLUMNS.stream().filter(c -> table.key().contains(c) || any.chance(90)).toList();
    List<String> listed = columns.isEmpty() ? Shape.COLUMNS : columns;
    Supplier<String> row =
        () ->
            listed.stream()
                .map(c -> any.valueOf(c, table.key().contains(c) ? 2 : 25))
                .collect(joining(", ", "(", ")"));
    return any.finish(
        "insert into "
            + table.name()
            + " ("
            + String.join(", ", listed)
            + ") values "
            + any.several(1, mostRows, ", ", row),
        false);
  }

  Answer.Generated write() {
    Shape table = any.table();
    List<String> scope = List.of("t");
    String byKey =
        table.key().stream()
            .map(c -> "t." + c + " = " + any.valueOf(c, 2))
            .collect(joining(" and "));
    String where =
        " where "
            + (byKey.isEmpty() || any.chance(50)
                ? (any.chance(50) ? any.onKey(table, "t") : any.condition(scope, 2))
                : byKey)
            + (any.chance(30) ? " and " + any.onColumn("t", any.pick(Shape.COLUMNS)) : "");
    return switch (any.below(10)) {
      case 0, 1, 2, 3 -> insert(table, 2);
      case 4 -> any.finish("delete from " + table.name() + " t" + where, false);
      case 5 ->
          any.finish(
              "insert into %s (%s) select distinct b, c, a, left(s, 3), d from %s t where %s%s limit 2"
                  .formatted(
                      table.name(),
                      ALL,
                      any.table().name(),
                      any.condition(scope, 0),
                      order(List.of("1", "2", "3", "4", "5"))),
              false);
      default -> any.finish("update " + table.name() + " t set " + assignments() + where, false);
    };
  }

  /** A text that is too long comes alone, since SQL leaves open which of two faults is reported. */
  private String assignments() {
    if (any.chance(5)) {
      return "s = coalesce(s, '') || 'long'";
    }
    List<String> columns = new ArrayList<>(Shape.COLUMNS);
    return any.several(
        1,
        2,
        ", ",
        () -> {
          String column = columns.remove(any.below(columns.size()));
          if (column.equals("s") || any.chance(35)) {
            return column + " = " + any.valueOf(column, 20);
          }
          return column.equals("d") || any.chance(50)
              ? column + " = " + column + any.oneOf(" + ", " - ") + any.valueOf(column, 3)
              : column + " = " + any.integer(List.of("t"), 1) + " % 9";
        });
  }
}
