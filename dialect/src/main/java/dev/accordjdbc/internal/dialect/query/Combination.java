package dev.accordjdbc.internal.dialect.query;

import static java.util.Objects.requireNonNull;

import dev.accordjdbc.internal.dialect.expr.Expr;
import dev.accordjdbc.internal.dialect.expr.Exprs;
import dev.accordjdbc.internal.dialect.expr.Operator;
import dev.accordjdbc.internal.dialect.operator.Concatenation;
import dev.accordjdbc.internal.dialect.operator.Distinct;
import dev.accordjdbc.internal.dialect.operator.Filter;
import dev.accordjdbc.internal.dialect.operator.Overlap;
import dev.accordjdbc.internal.dialect.plan.ResultColumn;
import dev.accordjdbc.internal.dialect.syntax.QueryNode;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** UNION, INTERSECT or EXCEPT of relations whose columns have the same types. */
public record Combination(
    List<ResultColumn> columns,
    QueryNode.SetOperator operator,
    boolean all,
    List<Relation> operands)
    implements Relation {
  @Override
  public Operator plan(Demand demand) {
    boolean union = operator == QueryNode.SetOperator.UNION;
    Map<Boolean, List<Expr>> byPurity =
        demand.conditions().stream().collect(Collectors.partitioningBy(Exprs::isPure));
    BitSet needed = union && all ? demand.allNeeded() : Demand.all(columns.size(), false).needed();
    Demand ofEach = new Demand(requireNonNull(byPurity.get(true)), needed, demand.repeated());
    List<Operator> inputs = operands.stream().map(operand -> operand.plan(ofEach)).toList();
    Operator rows =
        union
            ? new Concatenation(inputs)
            : new Overlap(inputs, operator == QueryNode.SetOperator.INTERSECT, all);
    return Filter.of(
        all ? rows : new Distinct(rows, references()), requireNonNull(byPurity.get(false)));
  }
}
