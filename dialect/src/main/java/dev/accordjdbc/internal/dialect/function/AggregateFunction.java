package dev.accordjdbc.internal.dialect.function;

import dev.accordjdbc.internal.dialect.type.DataType;
import java.util.function.Supplier;

/** An aggregate, chosen for the types of its arguments. */
public record AggregateFunction(DataType resultType, Supplier<Accumulator> accumulators) {
  /** The state of a group that has no rows yet. */
  public Accumulator start() {
    return accumulators.get();
  }
}
