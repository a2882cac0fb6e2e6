package dev.accordjdbc.internal.dialect.query;

import dev.accordjdbc.internal.dialect.access.TableAccess;
import dev.accordjdbc.internal.dialect.expr.Comparison;
import dev.accordjdbc.internal.dialect.expr.Expr;
import dev.accordjdbc.internal.dialect.expr.Exprs;
import dev.accordjdbc.internal.dialect.expr.Operator;
import dev.accordjdbc.internal.dialect.operator.KeptScan;
import dev.accordjdbc.internal.dialect.plan.ResultColumn;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Table;
import java.util.ArrayList;
import java.util.List;

/** A table in FROM. */
public record TableRelation(TableAccess.Target target) implements Relation {
  public static ResultColumn describe(Table table, Column column) {
    boolean nullable = !column.isKey() && !column.rules().notNull();
    return new ResultColumn(column.name(), column.type(), nullable, table.name(), column);
  }

  @Override
  public List<ResultColumn> columns() {
    return target.table().columns().stream().map(c -> describe(target.table(), c)).toList();
  }

  @Override
  public Operator plan(Demand demand) {
    TableAccess access = new TableAccess(target, demand.conditions(), demand.needed(), List.of());
    boolean scans = access.reach().compareTo(TableAccess.Reach.INDEX_RANGE) >= 0;
    return demand.repeated() && scans ? kept(access, demand) : access;
  }

  private Operator kept(TableAccess first, Demand demand) {
    List<Expr> constant = new ArrayList<>();
    List<Expr> keys = new ArrayList<>();
    List<Expr> probes = new ArrayList<>();
    List<Expr> others = new ArrayList<>();
    for (Expr condition : demand.conditions()) {
      if (Exprs.isVolatile(condition)) {
        others.add(condition);
      } else if (!Exprs.isCorrelated(condition)) {
        constant.add(condition);
      } else {
        Comparison equality =
            Equalities.between(condition, side -> !Exprs.isCorrelated(side), Exprs::isFixed);
        if (equality == null) {
          others.add(condition);
        } else {
          keys.add(equality.left());
          probes.add(equality.right());
        }
      }
    }
    Operator all = new TableAccess(target, constant, demand.allNeeded(), List.of());
    return new KeptScan(first, all, keys, probes, others);
  }
}
