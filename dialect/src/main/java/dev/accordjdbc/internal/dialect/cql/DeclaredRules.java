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

  public static void check(CqlWrite write, Table table, boolean expires, Inputs inputs) {
    if (write.modifiers().contains(CqlWrite.Modifier.JSON)) {
      throw refusal(table, "on INSERT JSON");
    }
    Set<String> assigned = new HashSet<>();
    for (CqlWrite.Assignment assignment : write.assignments()) {
      assigned.add(assignment.target().column());
      checkValue(table, assignment, expires && write.verb() == CqlWrite.Verb.UPDATE, inputs);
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
      Object value = Terms.evaluate(assignment.value(), column.type(), inputs);
      Object stored = ColumnValues.fit(value, column);
      if (stored == null && isRequired(column)) {
        throw missing(table, column);
      }
      if (value != null
          && stored != null
          && (column.isKey() ? !value.equals(stored) : Values.compare(value, stored) != 0)) {
        throw refusal(
            table,
            "since the value of " + column.name() + " is not at its declared length or scale");
      }
    }
  }

  private static List<Constraint.Check> checks(Table table) {
    return table.definition().constraints().stream()
        .filter(Constraint.Check.class::isInstance)
        .map(Constraint.Check.class::cast)
        .toList();
  }

  private static boolean isSized(Column column) {
    return column.rules().precision() != null || column.rules().scale() != null;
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
