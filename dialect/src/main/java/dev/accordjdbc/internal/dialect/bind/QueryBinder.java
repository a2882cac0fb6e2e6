package dev.accordjdbc.internal.dialect.bind;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.expr.Expr;
import dev.accordjdbc.internal.dialect.expr.Operator;
import dev.accordjdbc.internal.dialect.operator.ListedRows;
import dev.accordjdbc.internal.dialect.operator.Materialized;
import dev.accordjdbc.internal.dialect.operator.Recursion;
import dev.accordjdbc.internal.dialect.plan.ResultColumn;
import dev.accordjdbc.internal.dialect.query.Combination;
import dev.accordjdbc.internal.dialect.query.Demand;
import dev.accordjdbc.internal.dialect.query.Relation;
import dev.accordjdbc.internal.dialect.query.SelectBlock;
import dev.accordjdbc.internal.dialect.syntax.FromNode;
import dev.accordjdbc.internal.dialect.syntax.QueryNode;
import dev.accordjdbc.internal.dialect.type.Conversions;
import dev.accordjdbc.internal.dialect.type.DataType;
import java.util.ArrayList;
import java.util.List;

/** Binds queries, and the names that WITH gives them. */
public final class QueryBinder {
  private static final int MAX_NAMED = 100;

  private QueryBinder() {}

  public static Relation bind(QueryNode query, Environment environment) {
    if (query instanceof QueryNode.Select select) {
      return SelectBinder.bind(select, QueryNode.Tail.NONE, environment);
    } else if (query instanceof QueryNode.Ordered ordered) {
      QueryNode.Select select =
          ordered.body() instanceof QueryNode.Select plain
              ? plain
              : QueryNode.Select.allOf(new FromNode.Derived(ordered.body(), null));
      return SelectBinder.bind(select, ordered.tail(), environment);
    } else if (query instanceof QueryNode.With with) {
      return bind(with.body(), define(with.definitions(), environment));
    } else if (query instanceof QueryNode.Combined combined) {
      List<Relation> operands =
          combined.operands().stream().map(operand -> bind(operand, environment)).toList();
      return combine(combined.operator(), combined.all(), operands, environment);
    } else if (query instanceof QueryNode.Elements elements) {
      return TableFunctions.elements(elements, environment);
    } else if (query instanceof QueryNode.Series series) {
      return TableFunctions.series(series, environment);
    }
    return values((QueryNode.ValueRows) query, environment);
  }

  /** The environment in which these names are known. */
  public static Environment define(List<QueryNode.Definition> definitions, Environment outer) {
    if (outer.named().size() + definitions.size() > MAX_NAMED) {
      throw Failure.LIMIT.because("WITH may name at most " + MAX_NAMED + " queries.");
    }
    Environment environment = outer;
    for (QueryNode.Definition definition : definitions) {
      boolean once = definition.uses() <= 1 && !definition.recursive();
      environment =
          environment.with(
              definition.name(),
              once ? inline(definition, environment) : shared(definition, environment));
    }
    return environment;
  }

  /** A query that is read once is planned in place, where its reader's conditions reach it. */
  private static Environment.NamedQuery inline(QueryNode.Definition definition, Environment home) {
    return reader -> {
      boolean sameQuery = reader.correlation().equals(home.correlation());
      Environment inner = sameQuery ? home : home.with(Correlation.none());
      return renamed(
          bind(definition.query(), inner.locking(reader.locked())), definition.columns());
    };
  }

  /** A query that is read more than once runs once, so that its readers agree. */
  private static Environment.NamedQuery shared(QueryNode.Definition definition, Environment home) {
    Environment inner = home.with(Correlation.none());
    Relation rows =
        definition.recursive() ? recursive(definition, inner) : bind(definition.query(), inner);
    Operator plan = rows.planAll();
    home.binding().subqueries().add(plan);
    Relation kept =
        new Relation.Fixed(
            rename(rows.columns(), definition.columns()),
            new Materialized(definition.name(), plan));
    return reader -> {
      if (reader.locked()) {
        throw Failure.NOT_SUPPORTED.because(
            "FOR UPDATE cannot reach into "
                + definition.name()
                + ". Put it inside that query, or write FOR UPDATE OF.");
      }
      return kept;
    };
  }

  private static Relation recursive(QueryNode.Definition definition, Environment environment) {
    if (!(definition.query() instanceof QueryNode.Combined union)
        || union.operator() != QueryNode.SetOperator.UNION) {
      throw Failure.NOT_SUPPORTED.because(
          "The recursive query "
              + definition.name()
              + " must be a UNION whose last part alone reads it.");
    }
    int last = union.operands().size() - 1;
    Relation start =
        bind(
            new QueryNode.Combined(union.operator(), true, union.operands().subList(0, last)),
            environment);
    List<ResultColumn> columns = rename(start.columns(), definition.columns());
    Recursion.LastRound lastRound = new Recursion.LastRound();
    Environment.NamedQuery itself =
        reader -> {
          if (!reader.correlation().equals(environment.correlation())) {
            throw Failure.NOT_SUPPORTED.because(
                "A subquery cannot read the recursive query "
                    + definition.name()
                    + " from within.");
          }
          return new Relation.Fixed(columns, lastRound);
        };
    Relation step = bind(union.operands().get(last), environment.with(definition.name(), itself));
    requireSameWidth(List.of(start, step));
    for (int i = 0; i < columns.size(); i++) {
      DataType first = columns.get(i).type();
      DataType later = step.columns().get(i).type();
      boolean narrows =
          !Conversions.common(first, later).equals(first)
              && !(first.kind().isInteger() && later.kind().isInteger());
      if (narrows) {
        throw Failure.TYPE_MISMATCH.because(
            "The column "
                + columns.get(i).label()
                + " starts as "
                + first
                + " and goes on as "
                + later
                + ". CAST its first value.");
      }
    }
    Operator steps = converted(step, columns, environment).plan(Demand.all(columns.size(), true));
    return new Relation.Fixed(
        columns, new Recursion(start.planAll(), steps, lastRound, union.all()));
  }

  private static Relation combine(
      QueryNode.SetOperator operator,
      boolean all,
      List<Relation> operands,
      Environment environment) {
    requireSameWidth(operands);
    List<ResultColumn> columns = new ArrayList<>();
    for (ResultColumn first : operands.get(0).columns()) {
      int index = columns.size();
      DataType type =
          operands.stream()
              .map(operand -> operand.columns().get(index).type())
              .reduce(DataType.UNKNOWN, Conversions::common);
      columns.add(ResultColumn.computed(first.label(), type));
    }
    return new Combination(
        columns,
        operator,
        all,
        operands.stream().map(o -> converted(o, columns, environment)).toList());
  }

  private static Relation converted(
      Relation relation, List<ResultColumn> columns, Environment environment) {
    Typing typing = new Typing(environment.binding().parameters());
    List<Expr> outputs = new ArrayList<>();
    for (Expr reference : relation.references()) {
      outputs.add(typing.convert(reference, columns.get(outputs.size()).type()));
    }
    return outputs.equals(relation.references())
        ? relation
        : SelectBlock.project(relation, columns, outputs);
  }

  private static void requireSameWidth(List<Relation> operands) {
    if (operands.stream().map(operand -> operand.columns().size()).distinct().count() > 1) {
      throw Failure.SYNTAX.because(
          "Each query of a UNION, INTERSECT or EXCEPT must have the same number of columns.");
    }
  }

  private static Relation values(QueryNode.ValueRows values, Environment environment) {
    ExpressionBinder binder = new ExpressionBinder(environment, Scope.EMPTY);
    List<List<Expr>> rows =
        values.rows().stream()
            .<List<Expr>>map(row -> new ArrayList<>(binder.bindAll(row)))
            .toList();
    if (rows.stream().map(List::size).distinct().count() != 1 || rows.get(0).isEmpty()) {
      throw Failure.SYNTAX.because(
          "Each row of VALUES must have the same number of values, and at least one.");
    }
    List<ResultColumn> columns = new ArrayList<>();
    for (int i = 0; i < rows.get(0).size(); i++) {
      int index = i;
      DataType type = Typing.common(rows.stream().map(row -> row.get(index)).toList());
      rows.forEach(row -> row.set(index, binder.typing().convert(row.get(index), type)));
      columns.add(ResultColumn.computed("column" + (i + 1), type));
    }
    return new Relation.Fixed(columns, new ListedRows(rows));
  }

  private static Relation renamed(Relation relation, List<String> names) {
    return names.isEmpty()
        ? relation
        : SelectBlock.project(relation, rename(relation.columns(), names), relation.references());
  }

  /** The columns with new labels for the first of them. */
  static List<ResultColumn> rename(List<ResultColumn> columns, List<String> labels) {
    if (labels.size() > columns.size()) {
      throw Failure.SYNTAX.because(
          labels.size() + " names are given for " + columns.size() + " columns.");
    }
    List<ResultColumn> renamed = new ArrayList<>(columns);
    for (int i = 0; i < labels.size(); i++) {
      ResultColumn c = columns.get(i);
      renamed.set(
          i, new ResultColumn(labels.get(i), c.type(), c.nullable(), c.table(), c.source()));
    }
    return renamed;
  }
}
