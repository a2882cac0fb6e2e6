package dev.accordjdbc.internal.dialect.plan;

import dev.accordjdbc.internal.dialect.schema.Table;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A bound statement, immutable and shared between threads. */
public interface Plan {
  List<Parameter> parameters();

  /** Every table, view and sequence that it was bound to. It is stale when any has changed. */
  List<Table> tables();

  /**
   * This plan, or a variant of it where a value does not fit the type assumed for its parameter.
   */
  Plan forArguments(@Nullable Object[] arguments);

  /** One line a step, indented by depth. */
  List<String> explain();
}
