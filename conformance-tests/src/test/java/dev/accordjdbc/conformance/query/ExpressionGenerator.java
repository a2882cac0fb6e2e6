package dev.accordjdbc.conformance.query;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Writes random expressions over tables of some {@link Shape}. None of them can fail. */
final class ExpressionGenerator {
  /** Stands for a marker and its argument until the statement is complete. */
  private static final Pattern ARGUMENT = Pattern.compile("\\?(\\d+)");

  private static final List<String> TEXTS = List.of("a", "b", "ab", "ba", "B", "abc", "c");

  private final Random random;
  private final List<Shape> shapes;
  private final List<Object> arguments = new ArrayList<>();
  private int aliases;

  ExpressionGenerator(Random random, List<Shape> shapes) {
    this.random = random;
    this.shapes = shapes;
  }

  Answer.Generated finish(String sql, boolean ordered) {
    List<Object> used = new ArrayList<>();
    ARGUMENT
        .matcher(sql)
        .results()
        .forEach(marker -> used.add(arguments.get(Integer.parseInt(marker.group(1)))));
    arguments.clear();
    aliases = 0;
    return new Answer.Generated(ARGUMENT.matcher(sql).replaceAll("?"), used, ordered);
  }

  @SafeVarargs
  final <T> T oneOf(T... choices) {
    return choices[random.nextInt(choices.length)];
  }

  <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  boolean chance(int percent) {
    return random.nextInt(100) < percent;
  }

  int below(int bound) {
    return random.nextInt(bound);
  }

  String several(int least, int most, String separator, Supplier<String> part) {
    return Stream.generate(part)
        .limit(least + (long) below(most - least + 1))
        .collect(joining(separator));
  }

  Shape table() {
    return pick(shapes);
  }

  String alias() {
    return "x" + aliases++;
  }

  /** A value that the column may hold, as a literal or a parameter. */
  String valueOf(String column, int percentNull) {
    Object value =
        chance(percentNull)
            ? null
            : column.equals("s")
                ? pick(TEXTS)
                : column.equals("d")
                    ? BigDecimal.valueOf(25L * below(12), 2)
                    : (Object) (below(9) - 1);
    if (chance(30)) {
      arguments.add(
          value instanceof Integer number && chance(30) ? (Object) number.longValue() : value);
      return "?" + (arguments.size() - 1);
    }
    return value instanceof String ? "'" + value + "'" : String.valueOf(value);
  }

  String integer(List<String> scope, int depth) {
    Supplier<String> inner = () -> integer(scope, depth - 1);
    return switch (depth <= 0 ? below(4) : below(14)) {
      case 0, 1, 2 -> pick(scope) + "." + oneOf("a", "b", "c");
      case 3 -> chance(15) ? "cast(null as int)" : String.valueOf(below(7));
      case 4, 5 -> "(" + inner.get() + oneOf(" + ", " - ", " * ") + inner.get() + ")";
      case 6 -> "(" + inner.get() + oneOf(" / ", " % ") + "nullif(" + inner.get() + ", 0))";
      case 7 -> "coalesce(" + inner.get() + ", " + inner.get() + ")";
      case 8 ->
          "case when "
              + condition(scope, depth - 1)
              + " then "
              + inner.get()
              + (chance(70) ? " else " + inner.get() : "")
              + " end";
      case 9 ->
          "case "
              + inner.get()
              + " when "
              + inner.get()
              + " then "
              + inner.get()
              + " when 2 then 0 end";
      case 10 -> oneOf("abs(", "- (", "- - (") + inner.get() + ")";
      case 11 -> "cast(char_length(" + text(scope, depth - 1) + ") as int)";
      case 12 ->
          subquery(
              scope,
              depth,
              own -> "cast(" + oneOf("min", "max", "count", "sum") + "(" + own + ".b) as int)");
      default -> integer(scope, 0);
    };
  }

  String text(List<String> scope, int depth) {
    return switch (depth <= 0 ? below(3) : below(7)) {
      case 0, 1 -> pick(scope) + ".s";
      case 2 -> "'" + pick(TEXTS) + "'";
      case 3 -> "(" + text(scope, depth - 1) + " || " + text(scope, depth - 1) + ")";
      case 4 -> oneOf("upper(", "lower(") + text(scope, depth - 1) + ")";
      case 5 -> "substring(" + text(scope, depth - 1) + " from " + (1 + below(2)) + " for 2)";
      default -> "coalesce(" + text(scope, depth - 1) + ", 'z')";
    };
  }

  String comparator() {
    return oneOf(" = ", " = ", " <> ", " < ", " <= ", " > ", " >= ");
  }

  /** H2 gets "= ALL" wrong when the query has no rows. */
  private String quantifier() {
    String comparator = comparator();
    boolean avoided = comparator.equals(" = ") && !Reference.isPostgres();
    return comparator + (avoided || chance(50) ? "any " : "all ");
  }

  /** A condition of the kinds that keys and indexes can answer. */
  String onColumn(String alias, String column) {
    String name = alias + "." + column;
    Supplier<String> value = () -> valueOf(column, 4);
    return switch (below(10)) {
      case 0, 1, 2, 3 -> name + " = " + value.get();
      case 4 -> name + " in (" + several(1, 4, ", ", value) + ")";
      case 5 -> name + " between " + value.get() + " and " + value.get();
      case 6 -> value.get() + comparator() + name;
      case 7 -> "(" + several(2, 3, " or ", () -> name + " = " + value.get()) + ")";
      case 8 ->
          name + comparator() + (column.equals("s") ? "''" : oneOf("1.5", "2.0", "3000000000"));
      default -> name + comparator() + value.get();
    };
  }

  /** Conditions on the first columns of the table's key. */
  String onKey(Shape table, String alias) {
    List<String> columns =
        table.key().isEmpty()
            ? List.of("a")
            : table.key().subList(0, 1 + below(table.key().size()));
    if (columns.size() > 1 && chance(20)) {
      Supplier<String> row =
          () -> columns.stream().map(column -> valueOf(column, 0)).collect(joining(", ", "(", ")"));
      String names =
          columns.stream().map(column -> alias + "." + column).collect(joining(", ", "(", ")"));
      return chance(70)
          ? names + " in (" + several(1, 4, ", ", row) + ")"
          : names + comparator() + row.get();
    }
    return columns.stream().map(column -> onColumn(alias, column)).collect(joining(" and "));
  }

  String condition(List<String> scope, int depth) {
    Supplier<String> inner = () -> condition(scope, depth - 1);
    Supplier<String> number = () -> integer(scope, depth - 1);
    String not = chance(30) ? " not" : "";
    return switch (depth <= 0 ? below(5) : below(16)) {
      case 0, 1 -> onColumn(pick(scope), pick(Shape.COLUMNS));
      case 2 -> number.get() + comparator() + number.get();
      case 3 -> pick(scope) + "." + pick(Shape.COLUMNS) + " is" + not + " null";
      case 4 ->
          text(scope, depth - 1)
              + not
              + " like '"
              + oneOf("a%", "%b", "_", "%a_", "%", "a%c")
              + "'";
      case 5, 6 -> "(" + inner.get() + oneOf(" and ", " or ") + inner.get() + ")";
      case 7 -> "not (" + inner.get() + ")";
      case 8 -> number.get() + not + " in (" + several(1, 3, ", ", number) + ")";
      case 9 -> number.get() + not + " between " + number.get() + " and " + number.get();
      case 10 -> number.get() + " is" + not + " distinct from " + number.get();
      case 11 -> not + " exists " + subquery(scope, depth, own -> "1");
      case 12 ->
          integer(scope, 0)
              + not
              + " in "
              + subquery(scope, depth, own -> own + "." + oneOf("a", "b", "c"));
      case 13 -> integer(scope, 0) + quantifier() + subquery(scope, depth, own -> own + ".c");
      case 14 -> "(" + inner.get() + ") is" + not + oneOf(" true", " false");
      default -> text(scope, depth - 1) + comparator() + text(scope, depth - 1);
    };
  }

  /** An equality between a column of the table and one in the scope. */
  String link(String alias, List<String> scope) {
    return chance(20)
        ? alias + ".s = " + pick(scope) + ".s"
        : alias + "." + oneOf("a", "b", "c") + " = " + integer(scope, chance(85) ? 0 : 1);
  }

  private String subquery(List<String> scope, int depth, UnaryOperator<String> item) {
    String own = alias();
    List<String> inner = new ArrayList<>(scope);
    inner.add(own);
    String where =
        chance(50) ? link(own, scope) : condition(chance(50) ? inner : List.of(own), depth - 1);
    return "(select "
        + item.apply(own)
        + " from "
        + table().name()
        + " "
        + own
        + " where "
        + where
        + ")";
  }
}
