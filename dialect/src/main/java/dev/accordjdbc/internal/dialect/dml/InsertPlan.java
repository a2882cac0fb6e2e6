package dev.accordjdbc.internal.dialect.dml;

import dev.accordjdbc.internal.dialect.Lists;
import dev.accordjdbc.internal.dialect.bind.Binding;
import dev.accordjdbc.internal.dialect.bind.Environment;
import dev.accordjdbc.internal.dialect.bind.ExpressionBinder;
import dev.accordjdbc.internal.dialect.bind.FromBinder;
import dev.accordjdbc.internal.dialect.bind.PlanFacts;
import dev.accordjdbc.internal.dialect.bind.QueryBinder;
import dev.accordjdbc.internal.dialect.bind.Scope;
import dev.accordjdbc.internal.dialect.data.TableRead;
import dev.accordjdbc.internal.dialect.expr.Expr;
import dev.accordjdbc.internal.dialect.expr.Exprs;
import dev.accordjdbc.internal.dialect.expr.Operator;
import dev.accordjdbc.internal.dialect.expr.Run;
import dev.accordjdbc.internal.dialect.operator.ListedRows;
import dev.accordjdbc.internal.dialect.plan.BlindWrite;
import dev.accordjdbc.internal.dialect.plan.Context;
import dev.accordjdbc.internal.dialect.plan.RowWrite;
import dev.accordjdbc.internal.dialect.query.Relation;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.syntax.QueryNode;
import dev.accordjdbc.internal.dialect.syntax.WriteNode;
import dev.accordjdbc.internal.dialect.type.ColumnValues;
import java.security.Signature;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An INSERT or UPSERT. */
public final class InsertPlan implements BoundWrite {
  private final Table table;
  private final RowRules rules;
  private final NewRows newRows;
  private final Operator source;
  private final boolean upsert;
  private final @Nullable Conflicts conflicts;
  private final Signature signature;

  /** The columns that are listed or have a default, without the key. */
  private final BitSet given;

  /** Whether an UPSERT gives the same row, and keeps the rules, whether or not the row exists. */
  private final boolean blindUpsert;

  /** Whether the rows are listed, and their values read no table. */
  private final boolean selfContained;

  /** The key of each row, where parameters and literals alone decide it. */
  private final @Nullable List<List<Expr>> keys;

  public InsertPlan(WriteNode.Insert node, Binding binding, PlanFacts.Rebinder rebinder) {
    Environment environment = QueryBinder.define(node.with(), binding.environment());
    Targets target = Targets.bind(node.target(), environment, new FromBinder(environment, null));
    table = target.table();
    rules = target.rules();
    newRows = new NewRows(target, node.columns(), node.overriding());
    List<Column> listed = Lists.filter(newRows.listed(), newRows::isGiven);
    source = bindRows(node.rows(), environment);
    upsert = node.upsert();
    conflicts =
        upsert
            ? Conflicts.ofUpsert(target, listed)
            : node.onConflict() == null
                ? null
                : Conflicts.bind(node.onConflict(), target, environment);
    signature = target.sign(node, binding, rebinder);
    given = newRows.filled();
    blindUpsert =
        upsert
            && table.columns().stream()
                .allMatch(c -> c.isKey() || listed.contains(c) || !hasRules(c));
    selfContained = source instanceof ListedRows && binding.subqueries().isEmpty();
    keys = selfContained && conflicts == null ? listedKeys((ListedRows) source) : null;
  }

  private Operator bindRows(QueryNode rows, Environment environment) {
    if (rows instanceof QueryNode.ValueRows values) {
      ExpressionBinder binder = new ExpressionBinder(environment, Scope.EMPTY);
      return new ListedRows(Lists.map(values.rows(), row -> newRows.bind(row, binder)));
    }
    Relation query = QueryBinder.bind(rows, environment);
    newRows.requireFit(query.columns());
    return query.planAll();
  }

  private boolean hasRules(Column column) {
    return column.rules().notNull()
        || rules.hasDefault(column)
        || !rules.checkedWith(Targets.indexes(List.of(column))).isEmpty();
  }

  private @Nullable List<List<Expr>> listedKeys(ListedRows rows) {
    if (!Lists.all(table.primaryKey(), newRows::isGiven)) {
      return null;
    }
    List<Column> listed = newRows.listed();
    List<Integer> places = Lists.map(table.primaryKey(), listed::indexOf);
    List<List<Expr>> all = Lists.map(rows.rows(), row -> Lists.map(places, row::get));
    return Lists.all(all, key -> Lists.all(key, Exprs::isPure)) ? all : null;
  }

  @Override
  public Outcome execute(Context context, List<Column> returned) {
    // Values that were listed or generated tell the application nothing about other rows.
    Run run = RowChanges.start(context, selfContained && conflicts == null ? List.of() : returned);
    List<@Nullable Object[]> rows = gather(run);
    RowChanges changes = new RowChanges(table, run, returned);
    if (conflicts == null) {
      for (@Nullable Object[] row : rows) {
        rules.check(row, run);
        changes.insert(row);
      }
    } else if (blindUpsert && returned.stream().allMatch(c -> c.isKey() || given.get(c.index()))) {
      rows.forEach(row -> rules.check(row, run));
      rows.forEach(changes::count);
      rows.forEach(row -> context.writer().upsert(table, row, given));
    } else {
      conflicts.resolve(rows, returned, run, changes);
    }
    return changes.write(selfContained && conflicts == null);
  }

  private List<@Nullable Object[]> gather(Run run) {
    List<@Nullable Object[]> rows = new ArrayList<>();
    Run.Holding holding = run.hold("Gathering the rows to insert");
    source.forEach(
        run,
        values -> {
          @Nullable Object[] row = newRows.make(values, run);
          rows.add(row);
          RowChanges.checkSize(rows.size(), run.context());
          holding.add(row);
        });
    holding.release();
    return rows;
  }

  @Override
  public @Nullable TableRead firstRead(Context context) {
    if (keys == null) {
      return null;
    }
    Run run = RowChanges.start(context, List.of());
    Map<Object, List<Object>> distinct = new LinkedHashMap<>();
    for (List<Expr> key : keys) {
      @Nullable Object[] row = table.emptyRow();
      for (int i = 0; i < key.size(); i++) {
        Column column = table.primaryKey().get(i);
        row[column.index()] = ColumnValues.fit(key.get(i).eval(Expr.NO_ROW, run), column);
        if (row[column.index()] == null) {
          return null;
        }
      }
      distinct.put(RowChanges.identity(table, row), table.keyOf(row));
    }
    TableRead.Guess guess = distinct.size() == 1 ? TableRead.Guess.ABSENT : null;
    return TableRead.ofKeys(table, List.copyOf(distinct.values()), new BitSet(), guess);
  }

  @Override
  public @Nullable List<BlindWrite> blindWrites(Context context) {
    if (!canBeBlind()) {
      return null;
    }
    Run run = RowChanges.start(context, List.of());
    List<BlindWrite> writes = new ArrayList<>();
    for (@Nullable Object[] row : gather(run)) {
      rules.check(row, run);
      writes.add(new BlindWrite(BlindWrite.Operation.INSERT, row, given));
    }
    return writes;
  }

  @Override
  public boolean canBeBlind() {
    return selfContained && (conflicts == null || blindUpsert);
  }

  @Override
  public List<RowWrite> rowWrites() {
    return List.of(RowWrite.insert(table, !blindUpsert, given));
  }

  @Override
  public boolean isUpsert() {
    return upsert;
  }

  @Override
  public Signature signature() {
    return signature;
  }

  @Override
  public void explainSteps(List<String> lines) {
    String how =
        blindUpsert ? " without reading" : conflicts == null ? "" : ", resolving conflicts";
    lines.add((upsert ? "Upsert into " : "Insert into ") + table + how);
    source.explain(1, lines);
  }
}
