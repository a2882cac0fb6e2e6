package dev.accordjdbc.internal.dialect.function;

import static java.util.Objects.requireNonNull;

import dev.accordjdbc.internal.dialect.plan.Context;
import dev.accordjdbc.internal.dialect.type.Numbers;
import dev.accordjdbc.internal.dialect.type.Temporals;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The arguments of one call, each already of its parameter's type. */
final class Arguments {
  private final @Nullable Object[] values;
  private final Context context;

  Arguments(@Nullable Object[] values, Context context) {
    this.values = values;
    this.context = context;
  }

  Context context() {
    return context;
  }

  int count() {
    return values.length;
  }

  @Nullable Object nullable(int index) {
    return values[index];
  }

  Object get(int index) {
    return requireNonNull(values[index]);
  }

  /** The arguments from this index on that are not NULL. */
  Stream<Object> present(int from) {
    return IntStream.range(from, values.length).filter(i -> values[i] != null).mapToObj(this::get);
  }

  String text(int index) {
    return (String) get(index);
  }

  /** An optional argument. */
  String text(int index, String absent) {
    return index < values.length ? text(index) : absent;
  }

  int integer(int index) {
    return (Integer) get(index);
  }

  /** An optional argument. */
  int integer(int index, int absent) {
    return index < values.length ? integer(index) : absent;
  }

  long whole(int index) {
    return ((Number) get(index)).longValue();
  }

  double real(int index) {
    return (Double) get(index);
  }

  BigDecimal decimal(int index) {
    return Numbers.bounded(Numbers.toDecimal((Number) get(index)));
  }

  ByteBuffer bytes(int index) {
    return (ByteBuffer) get(index);
  }

  LocalDateTime dateTime(int index) {
    return Temporals.inUtc((Instant) get(index));
  }
}
