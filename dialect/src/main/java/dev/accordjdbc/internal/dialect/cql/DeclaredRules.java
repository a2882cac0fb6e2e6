package dev.accordjdbc.internal.dialect.cql;

import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.ColumnRules;
import dev.accordjdbc.internal.dialect.schema.Constraint;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.text.Lexer;
import dev.accordjdbc.internal.dialect.type.ColumnValues;
import dev.accordjdbc.internal.dialect.type.Values;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Holds a write that goes to the server as it is to what SQL declared about its table. The server
 * knows none of those rules, so a write that cannot be shown to keep them is refused.
 */
public final class DeclaredRules {
  private DeclaredRules() {}

  /** Whether the table has any rule beyond its types and its key. */
  public static boolean anyOn(Table table) {
    return !checks(table).isEmpty()
        || table.columns().stream()
            .anyMatch(column -> isSized(column) || isGenerated(column) || isRequired(column));
  }

  public static void check(
      CqlStatement statement, Function<TableReference, Table> tables, Inputs inputs) {
    for (CqlWrite write : statement.writes()) {
      Table table = tables.apply(write.table());
      if (anyOn(table)) {
        check(write, table, statement.uses(CqlWrite.Modifier.TTL), inputs);
        String omitted = omittedFromNewRow(write, table);
        if (omitted != null && !statement.needsItsRow(write, tables, inputs)) {
          throw Failure.NOT_SUPPORTED.because(
              "This UPDATE goes to the server as it is, and would make a missing row of "
                  + table
                  + " without "
                  + omitted
                  + ". Add IF EXISTS, or in a block read the row with LET and test it with IS NOT NULL, or write the statement in SQL.");
        }
      }
    }
  }

  /** What a row would lack if this is an UPDATE that made the row. */
  private static @Nullable String omittedFromNewRow(CqlWrite write, Table table) {
    Set<Column> given = new HashSet<>();
    boolean makesRow = false;
    for (CqlWrite.Assignment assignment : write.assignments()) {
      Column column = Part.of(table, assignment.target()).column();
      makesRow |=
          column.role() == Column.Role.REGULAR
              && assignment.operator() != CqlWrite.Operator.REMOVE
              && !(assignment.value() instanceof Term.Null);
      if (assignment.operator() == CqlWrite.Operator.SET && assignment.target().isWhole()) {
        given.add(column);
      }
    }
    if (write.verb() != CqlWrite.Verb.UPDATE || !makesRow || table.hasCounters()) {
      return null;
    }
    for (Column column : table.columns()) {
      if (!column.isKey()
          && !given.contains(column)
          && (isRequired(column) || isGenerated(column))) {
        return (isRequired(column) ? "its NOT NULL column " : "the default of ") + column.name();
      }
    }
    return checks(table).stream()
        .map(check -> "testing CHECK " + check.name())
        .findFirst()
        .orElse(null);
  }

  private static void check(CqlWrite write, Table table, boolean expires, Inputs inputs) {
    if (write.modifiers().contains(CqlWrite.Modifier.JSON)) {
      throw refusal(table, "on INSERT JSON");
    }
    Set<String> assigned = new HashSet<>();
    for (CqlWrite.Assignment assignment : write.assignments()) {
      assigned.add(assignment.target().column());
      checkValue(table, assignment, expires && write.verb() == CqlWrite.Verb.UPDATE, inputs);
    }
    if (write.verb() == CqlWrite.Verb.UPDATE) {
      write.where().forEach(relation -> checkKey(table, relation, inputs));
    }
    for (Column column : table.columns()) {
      if (write.verb() == CqlWrite.Verb.INSERT && !assigned.add(column.name())) {
        continue;
      }
      if (write.verb() == CqlWrite.Verb.INSERT && isGenerated(column)) {
        throw refusal(table, "unless the statement gives a value for " + column.name());
      }
      if (write.verb() == CqlWrite.Verb.INSERT && isRequired(column)) {
        throw missing(table, column);
      }
    }
    for (Constraint.Check check : checks(table)) {
      if (Lexer.statement(check.sql()).tokens().stream()
          .anyMatch(token -> token.isName() && assigned.contains(token.value()))) {
        throw refusal(table, "since the statement changes what CHECK " + check.name() + " tests");
      }
    }
  }

  private static void checkValue(
      Table table, CqlWrite.Assignment assignment, boolean expires, Inputs inputs) {
    Column column = Part.of(table, assignment.target()).column();
    boolean replaces =
        assignment.operator() == CqlWrite.Operator.SET && assignment.target().isWhole();
    boolean mayEmpty =
        column.type().isMultiCell() && !replaces && assignment.operator() != CqlWrite.Operator.ADD;
    if (isRequired(column)
        && (expires || mayEmpty || (replaces && !assignment.value().isKnown()))) {
      throw refusal(table, "since " + column.name() + " could become NULL");
    }
    if (isSized(column)
        && (!assignment.value().isKnown() || (!replaces && !column.type().kind().isNumber()))) {
      throw refusal(table, "since only the server would know the size of " + column.name());
    }
    if (isSized(column) || (isRequired(column) && replaces)) {
      checkStored(table, column, Terms.evaluate(assignment.value(), column.type(), inputs));
    }
  }

  /** An UPDATE makes its row, and to the server 1.5 and 1.50 are different partitions. */
  private static void checkKey(Table table, CqlWrite.Relation relation, Inputs inputs) {
    Column column = table.column(relation.target().column());
    if (column == null || !isSized(column)) {
      return;
    }
    if (!relation.isKnown()) {
      throw refusal(table, "since only the server would know the size of " + column.name());
    }
    if (relation.operator().equals("in")) {
      Keys.choices(relation.value(), column.type(), inputs)
          .forEach(value -> checkStored(table, column, value));
    } else {
      checkStored(table, column, Terms.evaluate(relation.value(), column.type(), inputs));
    }
  }

  private static void checkStored(Table table, Column column, @Nullable Object value) {
    Object stored = ColumnValues.fit(value, column);
    if (stored == null && isRequired(column)) {
      throw missing(table, column);
    }
    if (value != null
        && stored != null
        && (column.isKey() ? !value.equals(stored) : Values.compare(value, stored) != 0)) {
      throw refusal(
          table,
          "since the value of "
              + column.name()
              + " is not at the length or scale at which SQL stores it");
    }
  }

  private static List<Constraint.Check> checks(Table table) {
    return table.definition().constraints().stream()
        .filter(Constraint.Check.class::isInstance)
        .map(Constraint.Check.class::cast)
        .toList();
  }

  private static boolean isSized(Column column) {
    ColumnRules rules = column.rules();
    return rules.precision() != null || rules.scale() != null || rules.canonical();
  }

  private static boolean isGenerated(Column column) {
    ColumnRules rules = column.rules();
    return rules.defaultSql() != null || rules.identity() != null || rules.hidden();
  }

  private static boolean isRequired(Column column) {
    return column.rules().notNull() && !column.isKey();
  }

  private static DbException missing(Table table, Column column) {
    return Failure.NOT_NULL.because(
        "Column " + column.name() + " of " + table + " cannot be NULL.");
  }

  private static DbException refusal(Table table, String when) {
    return Failure.NOT_SUPPORTED.because(
        "This CQL goes to the server as it is, so the driver cannot enforce the SQL rules of "
            + table
            + " "
            + when
            + ". Write the statement in SQL, with plain or bound values.");
  }
}
