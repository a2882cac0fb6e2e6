package dev.accordjdbc.internal.dialect.query;

import dev.accordjdbc.internal.dialect.Lists;
import dev.accordjdbc.internal.dialect.access.TableAccess;
import dev.accordjdbc.internal.dialect.expr.Expr;
import dev.accordjdbc.internal.dialect.expr.Exprs;
import dev.accordjdbc.internal.dialect.expr.Operator;
import dev.accordjdbc.internal.dialect.operator.KeptScan;
import dev.accordjdbc.internal.dialect.plan.ResultColumn;
import java.util.List;
import java.util.function.Predicate;

/** A table in FROM. */
public record TableRelation(TableAccess.Target target) implements Relation {

  @Override
  public List<ResultColumn> columns() {
    return Lists.map(target.table().columns(), c -> ResultColumn.of(target.table(), c));
  }

  @Override
  public Operator plan(Demand demand) {
    TableAccess access = new TableAccess(target, demand.conditions(), demand.needed(), List.of());
    boolean scans = access.reach().compareTo(TableAccess.Reach.INDEX_RANGE) >= 0;
    return demand.repeated() && scans ? kept(access, demand) : access;
  }

  private Operator kept(TableAccess first, Demand demand) {
    Predicate<Expr> varies = c -> Exprs.isVolatile(c) || Exprs.isCorrelated(c);
    List<Expr> constant = Lists.filter(demand.conditions(), varies.negate());
    Equalities split =
        Equalities.among(
            Lists.filter(demand.conditions(), varies),
            side -> !Exprs.isCorrelated(side),
            Exprs::isFixed);
    Operator all = new TableAccess(target, constant, demand.allNeeded(), List.of());
    return new KeptScan(first, all, split.left(), split.right(), split.others());
  }
}
