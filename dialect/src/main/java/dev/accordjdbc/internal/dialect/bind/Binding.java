package dev.accordjdbc.internal.dialect.bind;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.expr.Operator;
import dev.accordjdbc.internal.dialect.plan.PlanOptions;
import dev.accordjdbc.internal.dialect.schema.Catalog;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.schema.TableName;
import dev.accordjdbc.internal.dialect.syntax.Parsed;
import dev.accordjdbc.internal.dialect.type.DataType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What is learned about one statement while it is bound. */
public final class Binding {
  /** Views that each read another twice would otherwise expand without end. */
  private static final int MAX_RELATIONS = 2_000;

  private final Catalog catalog;
  private final PlanOptions options;
  private final ParameterTypes parameters;
  private final List<Object> literals;
  private final Map<TableName, Table> tables = new LinkedHashMap<>();
  private final List<Operator> subqueries = new ArrayList<>();
  private int relations;

  /** Takes the types that some parameters are known to have, by their indexes. */
  public Binding(
      Parsed<?> parsed, Catalog catalog, PlanOptions options, Map<Integer, DataType> given) {
    this.catalog = catalog;
    this.options = options;
    parameters = new ParameterTypes(parsed.parameterNames(), given);
    literals = parsed.literals();
  }

  public PlanOptions options() {
    return options;
  }

  public ParameterTypes parameters() {
    return parameters;
  }

  public Map<TableName, Table> tables() {
    return tables;
  }

  /** The plans that run apart from the main one, for EXPLAIN. */
  public List<Operator> subqueries() {
    return subqueries;
  }

  /** Where the statement's outermost query is bound. */
  public Environment environment() {
    return new Environment(
        this, options.keyspace(), literals, Correlation.none(), Map.of(), false, 0);
  }

  /** Counts a table or subquery against the limit. */
  void countRelation() {
    if (++relations > MAX_RELATIONS) {
      throw Failure.LIMIT.because(
          "The statement has more than "
              + MAX_RELATIONS
              + " tables and subqueries, counting those of its views.");
    }
  }

  Table table(TableName name) {
    countRelation();
    Table table = find(name);
    TableName folded = new TableName(Scope.fold(name.keyspace()), Scope.fold(name.name()));
    if (table == null && !folded.equals(name)) {
      table = find(folded);
    }
    if (table == null) {
      throw Failure.UNKNOWN_TABLE.because("There is no table or view " + name + ".");
    }
    tables.put(table.name(), table);
    return table;
  }

  private @Nullable Table find(TableName name) {
    Table known = tables.get(name);
    return known != null ? known : catalog.find(name);
  }
}
