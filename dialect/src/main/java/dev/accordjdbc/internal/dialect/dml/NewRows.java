package dev.accordjdbc.internal.dialect.dml;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.Lists;
import dev.accordjdbc.internal.dialect.bind.ExpressionBinder;
import dev.accordjdbc.internal.dialect.expr.Expr;
import dev.accordjdbc.internal.dialect.expr.Run;
import dev.accordjdbc.internal.dialect.plan.ResultColumn;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.syntax.Node;
import dev.accordjdbc.internal.dialect.syntax.WriteNode;
import dev.accordjdbc.internal.dialect.type.ColumnValues;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes the rows of an INSERT from the values that it lists and the defaults of the rest. */
final class NewRows {
  private final Targets target;
  private final WriteNode.Overriding overriding;
  private final List<Column> listed;
  private final List<Column> defaulted;

  /** Takes null for the names if the statement lists none. */
  NewRows(Targets target, @Nullable List<Node.Name> names, WriteNode.Overriding overriding) {
    this.target = target;
    this.overriding = overriding;
    listed = names == null ? target.table().visibleColumns() : target.columns(names);
    defaulted =
        Lists.filter(target.table().columns(), c -> target.rules().hasDefault(c) && !isGiven(c));
  }

  List<Column> listed() {
    return listed;
  }

  /** The columns that are listed or have a default, without the key. */
  BitSet filled() {
    BitSet filled = Targets.indexes(Lists.concat(listed, defaulted));
    filled.andNot(Targets.indexes(target.table().primaryKey()));
    return filled;
  }

  /** Whether the column gets the value that the statement lists for it. */
  boolean isGiven(Column column) {
    return listed.contains(column)
        && (overriding != WriteNode.Overriding.USER || column.rules().identity() == null);
  }

  /** One row of VALUES. */
  List<Expr> bind(List<Node> row, ExpressionBinder binder) {
    requireWidth(row.size());
    List<Expr> values = new ArrayList<>();
    for (Column column : listed) {
      Node value = row.get(values.size());
      if (!(value instanceof Node.Default)) {
        requireWritable(column);
      }
      Expr bound = target.value(column, value, binder);
      values.add(isGiven(column) ? bound : Expr.Constant.NULL);
    }
    return List.copyOf(values);
  }

  /** Refuses a query whose columns cannot be stored in the listed ones. */
  void requireFit(List<ResultColumn> columns) {
    requireWidth(columns.size());
    for (int i = 0; i < listed.size(); i++) {
      requireWritable(listed.get(i));
      ExpressionBinder.checkAssignable(columns.get(i).type(), listed.get(i));
    }
  }

  /** The row for these values of the listed columns. Of its rules, only the key's are checked. */
  @Nullable Object[] make(@Nullable Object[] values, Run run) {
    @Nullable Object[] row = target.table().emptyRow();
    for (int i = 0; i < listed.size(); i++) {
      row[listed.get(i).index()] = ColumnValues.fit(values[i], listed.get(i));
    }
    for (Column column : defaulted) {
      row[column.index()] = target.rules().defaultValue(column, run.context());
    }
    target.rules().checkKey(row);
    return row;
  }

  private void requireWritable(Column column) {
    if (overriding == WriteNode.Overriding.NEITHER) {
      target.requireNotGenerated(
          column, "Leave it out, give DEFAULT, or write OVERRIDING SYSTEM VALUE.");
    }
  }

  private void requireWidth(int values) {
    if (values != listed.size()) {
      throw Failure.SYNTAX.because(
          "The statement gives "
              + values
              + " values for "
              + listed.size()
              + " columns of "
              + target.table()
              + ".");
    }
  }
}
