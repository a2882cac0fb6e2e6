package dev.accordjdbc.internal.dialect.dml;

import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.Lists;
import dev.accordjdbc.internal.dialect.bind.RowExpression;
import dev.accordjdbc.internal.dialect.data.TableRead;
import dev.accordjdbc.internal.dialect.expr.Apply;
import dev.accordjdbc.internal.dialect.expr.Expr;
import dev.accordjdbc.internal.dialect.expr.Run;
import dev.accordjdbc.internal.dialect.plan.Context;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.ColumnRules;
import dev.accordjdbc.internal.dialect.schema.Constraint;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.schema.TableName;
import dev.accordjdbc.internal.dialect.type.ColumnValues;
import dev.accordjdbc.internal.dialect.type.DataType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What SQL declared about the rows of one table: DEFAULT, identity, NOT NULL, sizes and CHECK. */
public final class RowRules {
  private record Check(String name, Expr condition, BitSet columns) {}

  private final Table table;
  private final List<Expr> defaults;
  private final List<Check> checks = new ArrayList<>();
  private final BitSet allColumns = new BitSet();

  /** Compiles the table's expressions, which fails if one is not valid for it. */
  public RowRules(Table table) {
    this.table = table;
    defaults = Lists.map(table.columns(), this::compileDefault);
    for (Constraint constraint : table.definition().constraints()) {
      if (constraint instanceof Constraint.Check check) {
        RowExpression condition = RowExpression.check(check.sql(), table);
        checks.add(new Check(check.name(), condition.expr(), condition.columns()));
      }
    }
    allColumns.set(0, table.columns().size());
  }

  private Expr compileDefault(Column column) {
    ColumnRules rules = column.rules();
    TableName identity = rules.identity();
    if (rules.hidden()) {
      return new Apply(
          "uuid",
          DataType.UUID,
          List.of(),
          (values, context) -> context.generate(UUID::randomUUID),
          true);
    } else if (identity != null) {
      return Apply.nextValue(identity);
    }
    return rules.defaultSql() == null
        ? Expr.Constant.NULL
        : RowExpression.defaultOf(rules.defaultSql(), table, column).expr();
  }

  Expr defaultOf(Column column) {
    return defaults.get(column.index());
  }

  boolean hasDefault(Column column) {
    return !defaultOf(column).equals(Expr.Constant.NULL);
  }

  /** A value for the column when none is given, ready to store. */
  public @Nullable Object defaultValue(Column column, Context context) {
    return ColumnValues.fit(defaultOf(column).eval(Expr.NO_ROW, run(context)), column);
  }

  /** Makes a new row ready to store: fits the given columns, fills in the others, and checks it. */
  public void complete(@Nullable Object[] row, BitSet given, Context context) {
    for (Column column : table.columns()) {
      int i = column.index();
      row[i] = given.get(i) ? ColumnValues.fit(row[i], column) : defaultValue(column, context);
    }
    check(row, run(context));
  }

  /**
   * Makes a changed row ready to store: fits the changed columns and checks the rules on them. The
   * row must also hold {@link #checkedWith} them.
   */
  public void change(@Nullable Object[] row, BitSet changed, Context context) {
    changed.stream().forEach(i -> row[i] = ColumnValues.fit(row[i], table.columns().get(i)));
    check(row, changed, run(context));
  }

  /** The columns of every CHECK that reads one of these. */
  public BitSet checkedWith(BitSet changed) {
    BitSet columns = new BitSet();
    checks.stream()
        .filter(check -> check.columns.intersects(changed))
        .forEach(check -> columns.or(check.columns));
    return columns;
  }

  void check(@Nullable Object[] row, Run run) {
    check(row, allColumns, run);
  }

  void check(@Nullable Object[] row, BitSet changed, Run run) {
    for (int i = changed.nextSetBit(0); i >= 0; i = changed.nextSetBit(i + 1)) {
      Column column = table.columns().get(i);
      if (row[i] == null && (column.isKey() || column.rules().notNull())) {
        throw nullIn(column);
      }
    }
    for (Check check : checks) {
      boolean applies = check.columns.intersects(changed) || check.columns.isEmpty();
      if (applies && Boolean.FALSE.equals(check.condition.eval(row, run))) {
        throw Failure.CHECK.because(
            "A row of "
                + table
                + " violates the check constraint \""
                + check.name
                + "\": "
                + check.condition
                + ".");
      }
    }
  }

  void checkKey(@Nullable Object[] row) {
    for (Column column : table.primaryKey()) {
      if (row[column.index()] == null) {
        throw nullIn(column);
      }
    }
  }

  private DbException nullIn(Column column) {
    return Failure.NOT_NULL.because(
        "The column " + column.name() + " of " + table + " may not be NULL.");
  }

  private static Run run(Context context) {
    return new Run(context, TableRead.Purpose.CHANGE);
  }
}
