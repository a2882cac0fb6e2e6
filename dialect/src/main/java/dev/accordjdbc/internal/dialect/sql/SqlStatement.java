package dev.accordjdbc.internal.dialect.sql;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.bind.Binding;
import dev.accordjdbc.internal.dialect.bind.PlanFacts;
import dev.accordjdbc.internal.dialect.bind.QueryBinder;
import dev.accordjdbc.internal.dialect.dml.ChangePlan;
import dev.accordjdbc.internal.dialect.dml.InsertPlan;
import dev.accordjdbc.internal.dialect.dml.MergePlan;
import dev.accordjdbc.internal.dialect.plan.Plan;
import dev.accordjdbc.internal.dialect.plan.PlanOptions;
import dev.accordjdbc.internal.dialect.plan.QueryPlan;
import dev.accordjdbc.internal.dialect.query.Relation;
import dev.accordjdbc.internal.dialect.schema.Catalog;
import dev.accordjdbc.internal.dialect.syntax.Parsed;
import dev.accordjdbc.internal.dialect.syntax.QueryNode;
import dev.accordjdbc.internal.dialect.syntax.StatementNode;
import dev.accordjdbc.internal.dialect.syntax.WriteNode;
import dev.accordjdbc.internal.dialect.text.StatementText;
import dev.accordjdbc.internal.dialect.type.DataType;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A parsed SELECT, INSERT, UPSERT, UPDATE, DELETE or MERGE. It is immutable and knows no schema.
 */
public final class SqlStatement {
  private final Parsed<StatementNode> parsed;

  private SqlStatement(Parsed<StatementNode> parsed) {
    this.parsed = parsed;
  }

  public static SqlStatement parse(StatementText text) {
    return new SqlStatement(withinStack(() -> Parsed.statement(text)));
  }

  /**
   * Parses all of the text anew, which is a way to check {@link #parse} against the plain answer.
   */
  public static SqlStatement parseUnshared(StatementText text) {
    return new SqlStatement(withinStack(() -> Parsed.unsharedStatement(text)));
  }

  public int parameterCount() {
    return parsed.parameterNames().size();
  }

  /** For each parameter its name, or null if its marker has none. */
  public List<@Nullable String> parameterNames() {
    return parsed.parameterNames();
  }

  /** Whether it changes no row. Its plan is then a {@link QueryPlan}. */
  public boolean isQuery() {
    return parsed.tree() instanceof QueryNode;
  }

  public Plan plan(Catalog catalog, PlanOptions options) {
    return withinStack(() -> plan(catalog, options, Map.of()));
  }

  private Plan plan(Catalog catalog, PlanOptions options, Map<Integer, DataType> given) {
    Binding binding = new Binding(parsed, catalog, options, given);
    PlanFacts.Rebinder rebinder = (tables, types) -> plan(tables, options, types);
    if (parsed.tree() instanceof WriteNode.Insert insert) {
      return new InsertPlan(insert, binding, rebinder);
    } else if (parsed.tree() instanceof WriteNode.Change change) {
      return new ChangePlan(change, binding, rebinder);
    } else if (parsed.tree() instanceof WriteNode.Merge merge) {
      return new MergePlan(merge, binding, rebinder);
    }
    Relation query = QueryBinder.bind((QueryNode) parsed.tree(), binding.environment());
    return new SelectPlan(query.columns(), query.planAll(), new PlanFacts(binding, rebinder));
  }

  /**
   * Each kind of nesting has its limit, but views multiply them and a thread's stack may be small.
   */
  private static <T> T withinStack(Supplier<T> step) {
    try {
      return step.get();
    } catch (StackOverflowError e) {
      throw Failure.LIMIT.because(
          "The statement nests too deeply for this thread's stack. Split it up.");
    }
  }
}
