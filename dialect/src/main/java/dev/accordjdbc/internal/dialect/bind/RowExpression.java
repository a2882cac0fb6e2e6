package dev.accordjdbc.internal.dialect.bind;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.data.TableRead;
import dev.accordjdbc.internal.dialect.expr.Expr;
import dev.accordjdbc.internal.dialect.expr.Exprs;
import dev.accordjdbc.internal.dialect.expr.Run;
import dev.accordjdbc.internal.dialect.plan.Context;
import dev.accordjdbc.internal.dialect.plan.PlanOptions;
import dev.accordjdbc.internal.dialect.plan.ResultColumn;
import dev.accordjdbc.internal.dialect.schema.Catalog;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.syntax.Node;
import dev.accordjdbc.internal.dialect.syntax.Parsed;
import dev.accordjdbc.internal.dialect.text.Lexer;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An expression that is stored with a table, as CHECK and DEFAULT are. */
public final class RowExpression {
  private final Expr expr;

  private RowExpression(Expr expr) {
    this.expr = expr;
  }

  /** A CHECK condition on the table's rows. */
  public static RowExpression check(String sql, Table table) {
    List<ResultColumn> columns =
        table.columns().stream().map(c -> ResultColumn.of(table, c)).toList();
    Scope scope = Scope.of(List.of(table.name().keyspace(), table.name().name()), columns, 0);
    Parsed<Node> parsed = parse(sql);
    return new RowExpression(binder(parsed, table, scope).condition(parsed.tree()));
  }

  /** The DEFAULT of one of the table's columns. It reads no column. */
  public static RowExpression defaultOf(String sql, Table table, Column column) {
    Parsed<Node> parsed = parse(sql);
    return new RowExpression(binder(parsed, table, Scope.EMPTY).valueFor(column, parsed.tree()));
  }

  public Expr expr() {
    return expr;
  }

  /** The indexes of the columns that it reads. */
  public BitSet columns() {
    return Exprs.columns(expr);
  }

  public @Nullable Object evaluate(@Nullable Object[] row, Context context) {
    return expr.eval(row, new Run(context, TableRead.Purpose.CONSTRAINT));
  }

  private static Parsed<Node> parse(String sql) {
    Parsed<Node> parsed = Parsed.expression(Lexer.statement(sql));
    if (!parsed.parameterNames().isEmpty()) {
      throw Failure.SYNTAX.because("CHECK and DEFAULT cannot have parameters.");
    }
    return parsed;
  }

  private static ExpressionBinder binder(Parsed<Node> parsed, Table table, Scope scope) {
    Catalog none =
        name -> {
          throw Failure.NOT_SUPPORTED.because("CHECK and DEFAULT cannot read tables.");
        };
    PlanOptions options = new PlanOptions(table.name().keyspace(), Set.of(), true);
    return new ExpressionBinder(new Binding(parsed, none, options, Map.of()).environment(), scope);
  }
}
