package dev.accordjdbc.internal.dialect.bind;

import dev.accordjdbc.internal.dialect.expr.Operator;
import dev.accordjdbc.internal.dialect.plan.Parameter;
import dev.accordjdbc.internal.dialect.plan.Plan;
import dev.accordjdbc.internal.dialect.schema.Catalog;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.schema.TableName;
import dev.accordjdbc.internal.dialect.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What every plan tells about itself: its parameters, its tables, and its variants. */
public final class PlanFacts {
  /** Past this many, a variant is bound for each use. */
  private static final int MAX_VARIANTS = 64;

  /** Binds the same statement to the same tables, with some types of parameters given. */
  public interface Rebinder {
    Plan bind(Catalog catalog, Map<Integer, DataType> given);
  }

  private final ParameterTypes types;
  private final List<Parameter> parameters;
  private final Map<TableName, Table> byName;
  private final List<Table> tables;
  private final List<Operator> subqueries;
  private final Rebinder rebinder;
  private final Map<Map<Integer, DataType>, Plan> variants = new ConcurrentHashMap<>();

  /** Takes a binding that is complete. */
  public PlanFacts(Binding binding, Rebinder rebinder) {
    types = binding.parameters();
    parameters = types.finish();
    byName = binding.tables();
    tables = List.copyOf(byName.values());
    subqueries = binding.subqueries();
    this.rebinder = rebinder;
  }

  List<Parameter> parameters() {
    return parameters;
  }

  List<Table> tables() {
    return tables;
  }

  Plan forArguments(Plan plan, @Nullable Object[] arguments) {
    Map<Integer, DataType> given = types.typesFor(arguments);
    if (given == null) {
      return plan;
    }
    Plan variant = variants.get(given);
    if (variant == null) {
      variant = rebinder.bind(byName::get, given);
      if (variants.size() < MAX_VARIANTS) {
        variants.put(given, variant);
      }
    }
    // A given type can change what is assumed of the other parameters.
    return variant.forArguments(arguments);
  }

  /** The given lines of the main plan, and then those of its subqueries. */
  List<String> explain(Consumer<List<String>> main) {
    List<String> lines = new ArrayList<>();
    main.accept(lines);
    for (Operator subquery : subqueries) {
      lines.add("Subquery");
      subquery.explain(1, lines);
    }
    return lines;
  }
}
