package dev.accordjdbc.internal.exec.ddl;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.ColumnRules;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.schema.TableName;
import dev.accordjdbc.internal.dialect.type.ColumnValues;
import dev.accordjdbc.internal.dialect.type.Kind;
import dev.accordjdbc.internal.dialect.type.SqlType;
import dev.accordjdbc.internal.dialect.type.Values;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** ALTER COLUMN: changes the rules of a column, and checks the rows against stricter ones. */
final class ColumnRuleChanges {
  private final Schema schema;
  private final TableName name;

  ColumnRuleChanges(Schema schema, TableName name) {
    this.schema = schema;
    this.name = name;
  }

  static void requireValue(Table table, Column column, @Nullable Object[] row) {
    if (row[column.index()] == null) {
      throw Failure.NOT_NULL.because(
          table
              + "."
              + column.name()
              + " cannot be NOT NULL: it is NULL in the row with key "
              + table.keyOf(row)
              + ".");
    }
  }

  void setNotNull(String columnName, boolean notNull) {
    Table table = lockedTable();
    Column column = Schema.column(table, columnName);
    if (!notNull && (column.isKey() || column.rules().identity() != null)) {
      throw Failure.NOT_SUPPORTED.because(
          name + "." + columnName + " is a key or identity column, which is never NULL.");
    }
    ColumnRules rules = column.rules().withNotNull(notNull);
    // Even if it has the rule: a statement that was cut off may have left the rows unchecked.
    if (notNull && !column.isKey()) {
      tighten(column, rules, row -> requireValue(table, column, row));
    } else {
      setRules(column, rules);
    }
  }

  void setDefault(String columnName, @Nullable String sql) {
    Table table = lockedTable();
    Column column = Schema.column(table, columnName);
    if (sql != null && column.rules().identity() != null) {
      throw Failure.NOT_SUPPORTED.because(
          "The identity column " + columnName + " cannot also have a DEFAULT.");
    }
    ColumnRules rules = column.rules().withDefault(sql);
    RuleChecks.validate(
        schema, Drafts.replacing(table, column, columnName, rules), List.of(columnName));
    setRules(column, rules);
  }

  void setGenerated(String columnName, boolean always) {
    Column column = Schema.column(lockedTable(), columnName);
    sequenceOf(columnName);
    setRules(column, column.rules().withGeneratedAlways(always));
  }

  /** Refuses a column that is no identity column. */
  TableName sequenceOf(String columnName) {
    TableName sequence = Schema.column(schema.table(name), columnName).rules().identity();
    if (sequence == null) {
      throw Failure.NOT_SUPPORTED.because(name + "." + columnName + " is not an identity column.");
    }
    return sequence;
  }

  void setType(String columnName, SqlType type) {
    Table table = lockedTable();
    Column column = Schema.column(table, columnName);
    if (!column.type().equals(type.type())) {
      throw Failure.NOT_SUPPORTED.because(
          "Cassandra cannot change "
              + name
              + "."
              + columnName
              + " from "
              + column.type()
              + " to "
              + type.type()
              + "."
              + ColumnChanges.BY_COPY);
    }
    ColumnRules old = column.rules();
    ColumnRules rules = old.withType(type.name(), type.precision(), type.scale());
    if (column.role() == Column.Role.PARTITION_KEY
        && column.type().kind() == Kind.DECIMAL
        && !Objects.equals(old.scale(), rules.scale())) {
      throw Failure.NOT_SUPPORTED.because(
          "The scale of "
              + name
              + "."
              + columnName
              + " cannot change, since Cassandra finds a partition by its exact digits.");
    }
    boolean repeated = rules.equals(old) && isNarrower(ColumnRules.NONE, rules);
    if (!repeated && !isNarrower(old, rules)) {
      setRules(column, rules);
      return;
    }
    Column narrowed =
        Drafts.replacing(table, column, columnName, rules).columns().get(column.index());
    tighten(
        column,
        rules,
        row -> {
          Object value = row[column.index()];
          if (value != null
              && Values.compare(value, requireNonNull(ColumnValues.fit(value, narrowed))) != 0) {
            throw Failure.INVALID_DATA.because(
                "The new type of "
                    + name
                    + "."
                    + columnName
                    + " would change its value in the row with key "
                    + table.keyOf(row)
                    + ". Round or trim the values first.");
          }
        });
  }

  private static boolean isNarrower(ColumnRules old, ColumnRules rules) {
    return isBelow(rules.scale(), old.scale()) || isBelow(wholeDigits(rules), wholeDigits(old));
  }

  /** Null is no limit. */
  private static boolean isBelow(@Nullable Integer limit, @Nullable Integer other) {
    return limit != null && (other == null || limit < other);
  }

  private static @Nullable Integer wholeDigits(ColumnRules rules) {
    return rules.precision() == null
        ? null
        : Integer.valueOf(rules.precision() - requireNonNullElse(rules.scale(), 0));
  }

  private void tighten(Column column, ColumnRules rules, Consumer<@Nullable Object[]> test) {
    schema.orUndo(
        () -> {
          setRules(column, rules);
          new ExistingRows(schema, name).afterNotice().check((row, context) -> test.accept(row));
        },
        () -> setRules(column, column.rules()));
  }

  private void setRules(Column column, ColumnRules rules) {
    schema.editColumns(name, draft -> draft.rules(column.name(), old -> rules));
  }

  private Table lockedTable() {
    schema.lock(name);
    return schema.table(name);
  }
}
