package dev.accordjdbc.internal.exec.cql;

import com.datastax.oss.driver.api.core.uuid.Uuids;
import dev.accordjdbc.internal.dialect.cql.Inputs;
import dev.accordjdbc.internal.dialect.plan.Context;
import dev.accordjdbc.internal.dialect.type.Conversions;
import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.dialect.type.Kind;
import dev.accordjdbc.internal.exec.Invocation;
import java.time.Instant;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The arguments and generated values of one execution. */
final class CallInputs implements Inputs {
  private final Invocation invocation;
  private final @Nullable Context context;
  private final Instant now;

  private CallInputs(Invocation invocation, @Nullable Context context) {
    this.invocation = invocation;
    this.context = context;
    now = context == null ? Instant.ofEpochMilli(System.currentTimeMillis()) : context.now();
  }

  static Inputs of(Invocation invocation) {
    return new CallInputs(invocation, null);
  }

  /** Generated values repeat when the transaction runs the statement again. */
  static Inputs replayable(Invocation invocation, Context context) {
    return new CallInputs(invocation, context);
  }

  @Override
  public @Nullable Object parameter(int index) {
    return invocation.arguments()[index];
  }

  @Override
  public Object generate(Kind kind) {
    return switch (kind) {
      case UUID -> fresh(UUID::randomUUID);
      case TIMEUUID -> fresh(Uuids::timeBased);
      case BIGINT -> now.toEpochMilli();
      default -> Conversions.convert(now, DataType.of(kind));
    };
  }

  private UUID fresh(Supplier<UUID> generator) {
    return context == null ? generator.get() : context.generate(generator);
  }
}
