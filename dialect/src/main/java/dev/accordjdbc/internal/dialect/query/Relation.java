package dev.accordjdbc.internal.dialect.query;

import dev.accordjdbc.internal.dialect.expr.Expr;
import dev.accordjdbc.internal.dialect.expr.Operator;
import dev.accordjdbc.internal.dialect.operator.Filter;
import dev.accordjdbc.internal.dialect.plan.ResultColumn;
import java.util.ArrayList;
import java.util.List;

/** Something that has rows: a table or a bound query. */
public interface Relation {
  List<ResultColumn> columns();

  /** Operators for the rows that meet the demand's conditions. */
  Operator plan(Demand demand);

  /** Operators for all of it, read once. */
  default Operator planAll() {
    return plan(Demand.all(columns().size(), false));
  }

  /** A reference to each of its columns. */
  default List<Expr> references() {
    List<Expr> references = new ArrayList<>();
    for (ResultColumn column : columns()) {
      references.add(new Expr.ColumnRef(references.size(), column.label(), column.type()));
    }
    return references;
  }

  /** Rows that come from one operator whatever is demanded. */
  record Fixed(List<ResultColumn> columns, Operator rows) implements Relation {
    @Override
    public Operator plan(Demand demand) {
      return Filter.of(rows, demand.conditions());
    }
  }
}
