package dev.accordjdbc.internal.exec.cql;

import dev.accordjdbc.internal.dialect.cql.Inputs;
import dev.accordjdbc.internal.dialect.cql.Lifting;
import dev.accordjdbc.internal.dialect.cql.Markers;
import dev.accordjdbc.internal.dialect.cql.Term;
import dev.accordjdbc.internal.dialect.cql.Terms;
import dev.accordjdbc.internal.dialect.plan.Parameter;
import dev.accordjdbc.internal.dialect.plan.ResultColumn;
import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.exec.Command;
import dev.accordjdbc.internal.exec.Invocation;
import dev.accordjdbc.internal.exec.Result;
import dev.accordjdbc.internal.exec.Session;
import dev.accordjdbc.internal.exec.SqlCommand;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** SQL with CQL literals, which it evaluates and binds in their places. */
final class LiftedCommand implements Command {
  private final Command sql;
  private final List<Term> terms;
  private final Markers markers;

  LiftedCommand(Lifting lifting, Markers markers) {
    sql = new SqlCommand(lifting.sql());
    terms = lifting.terms();
    this.markers = markers;
  }

  @Override
  public int parameterCount() {
    return markers.parameterCount();
  }

  @Override
  public List<Parameter> parameters(Session session) {
    List<Parameter> places = sql.parameters(session);
    Map<Integer, DataType> types = new HashMap<>();
    for (int i = 0; i < terms.size(); i++) {
      Terms.inferTypes(terms.get(i), places.get(i).type(), types);
    }
    return markers.describe(types);
  }

  @Override
  public @Nullable List<ResultColumn> columns(Session session) {
    return sql.columns(session);
  }

  @Override
  public Result execute(Session session, Invocation invocation) {
    return sql.execute(session, bind(invocation, sql.parameters(session)));
  }

  @Override
  public void executeBatch(
      Session session, List<Invocation> invocations, Consumer<Result.Count> counts) {
    List<Parameter> places = sql.parameters(session);
    sql.bindAndExecuteBatch(session, invocations, invocation -> bind(invocation, places), counts);
  }

  @Override
  public List<String> explain(Session session) {
    return sql.explain(session);
  }

  private Invocation bind(Invocation given, List<Parameter> places) {
    Inputs inputs = CallInputs.of(given);
    @Nullable Object[] arguments = new Object[terms.size()];
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] = Terms.plainValue(terms.get(i), places.get(i).type(), inputs);
    }
    return given.with(arguments);
  }
}
