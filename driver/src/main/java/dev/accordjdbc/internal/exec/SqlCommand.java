package dev.accordjdbc.internal.exec;

import dev.accordjdbc.internal.dialect.plan.Parameter;
import dev.accordjdbc.internal.dialect.plan.Plan;
import dev.accordjdbc.internal.dialect.plan.QueryPlan;
import dev.accordjdbc.internal.dialect.plan.ResultColumn;
import dev.accordjdbc.internal.dialect.plan.WritePlan;
import dev.accordjdbc.internal.dialect.sql.SqlStatement;
import dev.accordjdbc.internal.dialect.text.StatementText;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An SQL query, INSERT, UPSERT, UPDATE or DELETE. */
public final class SqlCommand implements Command {
  private final SqlStatement statement;
  private final Plans plans;

  public SqlCommand(StatementText text) {
    statement = SqlStatement.parse(text);
    plans = new Plans(statement);
  }

  @Override
  public int parameterCount() {
    return statement.parameterCount();
  }

  @Override
  public List<Parameter> parameters(Session session) {
    return plan(session).parameters();
  }

  @Override
  public @Nullable List<ResultColumn> columns(Session session) {
    Plan plan = plan(session);
    if (plan instanceof WritePlan write) {
      return write.returning().isEmpty()
          ? null
          : SqlWrite.describe(write.table(), write.returning());
    }
    return ((QueryPlan) plan).columns();
  }

  @Override
  public Result execute(Session session, Invocation invocation) {
    if (!statement.isQuery()) {
      return new SqlWrite(session, plans).execute(invocation);
    }
    invocation.requireRowsWanted();
    QueryPlan plan = (QueryPlan) plan(session).forArguments(invocation.arguments());
    return new Result.Rows(plan.columns(), session.query(invocation, plan::open));
  }

  @Override
  public void executeBatch(
      Session session, List<Invocation> invocations, Consumer<Result.Count> counts) {
    if (statement.isQuery()) {
      Command.super.executeBatch(session, invocations, counts);
    } else if (!invocations.isEmpty()) {
      SqlWrite write = new SqlWrite(session, plans);
      new SqlBatch(session, counts)
          .execute(
              invocations.stream()
                  .map(invocation -> new SqlBatch.Entry(write, invocation))
                  .toList());
    }
  }

  @Override
  public List<String> explain(Session session) {
    Plan plan = plan(session);
    List<String> lines = new ArrayList<>(plan.explain());
    if (plan instanceof WritePlan write) {
      lines.addAll(new SqlWrite(session, plans).explainCommit(write));
    }
    return lines;
  }

  /** Null for a query. */
  @Nullable SqlWrite asWrite(Session session) {
    return statement.isQuery() ? null : new SqlWrite(session, plans);
  }

  private Plan plan(Session session) {
    return plans.current(session.catalog(), session.planOptions());
  }
}
