package dev.accordjdbc.internal.dialect.dml;

import dev.accordjdbc.internal.dialect.bind.ExpressionBinder;
import dev.accordjdbc.internal.dialect.data.Adjustment;
import dev.accordjdbc.internal.dialect.expr.Expr;
import dev.accordjdbc.internal.dialect.expr.Exprs;
import dev.accordjdbc.internal.dialect.expr.Run;
import dev.accordjdbc.internal.dialect.plan.RowWrite;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.syntax.Node;
import dev.accordjdbc.internal.dialect.syntax.WriteNode;
import dev.accordjdbc.internal.dialect.type.ColumnValues;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The SET of an UPDATE or of ON CONFLICT. */
final class Assignments {
  private final List<Column> columns;
  private final List<Expr> values;
  private final RowRules rules;
  private final BitSet changed;
  private final BitSet read;

  Assignments(Table table, RowRules rules, List<Column> columns, List<Expr> values) {
    this.columns = columns;
    this.values = values;
    this.rules = rules;
    changed = Targets.indexes(columns);
    read = rules.checkedWith(changed);
    read.andNot(changed);
    read.or(Exprs.columns(values));
    if (changesKey()) {
      read.set(0, table.columns().size());
    }
  }

  static Assignments bind(List<WriteNode.Assign> assigns, Targets target, ExpressionBinder binder) {
    List<Column> columns = target.columns(assigns.stream().map(WriteNode.Assign::column).toList());
    List<Expr> values = new ArrayList<>();
    for (Column column : columns) {
      Node value = assigns.get(values.size()).value();
      if (!(value instanceof Node.Default)) {
        target.requireNotGenerated(column, "It can be set only to DEFAULT.");
      }
      values.add(target.value(column, value, binder));
    }
    return new Assignments(target.table(), target.rules(), columns, values);
  }

  /** The writes for one row that is changed, or deleted if there are no assignments. */
  static List<RowWrite> outline(
      @Nullable Assignments set, Table table, BitSet read, List<Adjustment> additions) {
    if (set == null) {
      return List.of(RowWrite.delete(table, read));
    }
    return set.changesKey()
        ? List.of(RowWrite.delete(table, read), RowWrite.insert(table, true, read))
        : List.of(RowWrite.update(table, read, set.changed, additions));
  }

  List<Column> columns() {
    return columns;
  }

  List<Expr> values() {
    return values;
  }

  BitSet changed() {
    return changed;
  }

  /** The columns whose old values the new row, or the checks on it, depend on. */
  BitSet read() {
    return read;
  }

  boolean changesKey() {
    return columns.stream().anyMatch(Column::isKey);
  }

  /** The new row, of this width. The input starts with the old one, which every value sees. */
  @Nullable Object[] apply(@Nullable Object[] input, int width, Run run) {
    @Nullable Object[] row = Arrays.copyOf(input, width);
    for (int i = 0; i < columns.size(); i++) {
      Column column = columns.get(i);
      row[column.index()] = ColumnValues.fit(values.get(i).eval(input, run), column);
    }
    rules.check(row, changed, run);
    return row;
  }
}
