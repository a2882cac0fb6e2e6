package dev.accordjdbc.internal.dialect.expr;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.Lists;
import dev.accordjdbc.internal.dialect.data.RowCursor;
import dev.accordjdbc.internal.dialect.type.DataType;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An expression that runs a query: once if it takes no arguments, and otherwise for each row.
 * Arguments are what the query takes from the row around it.
 */
public sealed interface SubqueryExpr extends Expr {
  Operator query();

  List<Expr> arguments();

  /** The only value of the only row, or NULL if there is no row. */
  record Scalar(Operator query, List<Expr> arguments, DataType type) implements SubqueryExpr {
    @Override
    public @Nullable Object eval(@Nullable Object[] row, Run run) {
      return SubqueryExpr.result(this, row, run, this::onlyRow)[0];
    }

    private @Nullable Object[] onlyRow(Run run) {
      try (RowCursor rows = query.open(run, 2)) {
        var first = rows.next();
        if (first != null && rows.next() != null) {
          throw Failure.CARDINALITY.because(
              "A subquery used as a value returned more than one row.");
        }
        return first == null ? new Object[1] : first;
      }
    }

    @Override
    public List<Expr> operands() {
      return arguments;
    }

    @Override
    public Expr with(List<Expr> operands) {
      return new Scalar(query, operands, type);
    }

    @Override
    public String toString() {
      return "(subquery)";
    }
  }

  /** Whether there is a row. */
  record Exists(Operator query, List<Expr> arguments) implements SubqueryExpr {
    @Override
    public DataType type() {
      return DataType.BOOLEAN;
    }

    @Override
    public Boolean eval(@Nullable Object[] row, Run run) {
      return SubqueryExpr.result(this, row, run, this::hasRow);
    }

    private Boolean hasRow(Run run) {
      try (RowCursor rows = query.open(run, 1)) {
        return rows.next() != null;
      }
    }

    @Override
    public List<Expr> operands() {
      return arguments;
    }

    @Override
    public Expr with(List<Expr> operands) {
      return new Exists(query, operands);
    }

    @Override
    public String toString() {
      return "EXISTS (subquery)";
    }
  }

  /** Whether the tested value or row passes the test against any row. A row takes only equality. */
  record Any(
      Comparison.Test test, List<Expr> tested, DataType as, Operator query, List<Expr> arguments)
      implements SubqueryExpr {
    @Override
    public DataType type() {
      return DataType.BOOLEAN;
    }

    @Override
    public @Nullable Boolean eval(@Nullable Object[] row, Run run) {
      @Nullable Object[] values = Exprs.evalAll(tested, row, run);
      Candidates candidates = candidates(row, run);
      return test == Comparison.Test.EQUAL
          ? candidates.contain(values)
          : candidates.anyPass(test, values[0], as);
    }

    public Candidates candidates(@Nullable Object[] row, Run run) {
      return SubqueryExpr.result(this, row, run, this::gather);
    }

    private Candidates gather(Run run) {
      Candidates candidates = new Candidates();
      Run.Holding holding = run.hold("A subquery");
      query.forEach(
          run,
          candidate -> {
            if (candidates.add(candidate)) {
              holding.add(candidate);
            }
          });
      if (!arguments.isEmpty()) {
        holding.release();
      }
      return candidates;
    }

    @Override
    public List<Expr> operands() {
      return Lists.concat(tested, arguments);
    }

    @Override
    public Expr with(List<Expr> operands) {
      int width = tested.size();
      return new Any(
          test, operands.subList(0, width), as, query, operands.subList(width, operands.size()));
    }

    @Override
    public String toString() {
      return "(" + Exprs.join(tested, ", ") + ") " + test.symbol() + " ANY (subquery)";
    }
  }

  private static <T> T result(
      SubqueryExpr subquery, @Nullable Object[] row, Run run, Function<Run, T> reader) {
    if (subquery.arguments().isEmpty()) {
      return run.kept(subquery, () -> reader.apply(run));
    }
    run.context().checkAlive();
    return reader.apply(run.inner(Exprs.evalAll(subquery.arguments(), row, run)));
  }
}
