package dev.accordjdbc.internal.engine.commit;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.accordjdbc.internal.cluster.codec.Codecs;
import dev.accordjdbc.internal.dialect.data.Adjustment;
import dev.accordjdbc.internal.dialect.data.Bound;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.type.Conversions;
import dev.accordjdbc.internal.dialect.type.DataType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Adds to a stored number, provided that it lies in a range. The server's {@code +=} wraps on
 * overflow and ignores a NULL, so the range always rules both out.
 */
public final class Addition {
  /** One end of the range. */
  private record End(BigDecimal value, boolean inclusive) {
    End shifted(BigDecimal by) {
      return new End(value.subtract(by), inclusive);
    }
  }

  private final Target target;
  private final Column column;
  private final BigDecimal delta;
  private final @Nullable End lower;
  private final @Nullable End upper;
  private final Guard guard;

  private Addition(
      Target target, Column column, BigDecimal delta, @Nullable End lower, @Nullable End upper) {
    this.target = target;
    this.column = column;
    this.delta = delta;
    this.lower = lower;
    this.upper = upper;
    List<Condition> conditions = new ArrayList<>(2);
    if (lower != null) {
      conditions.add(test(lower, Condition.Operator.AT_LEAST, Condition.Operator.ABOVE));
    }
    if (upper != null) {
      conditions.add(test(upper, Condition.Operator.AT_MOST, Condition.Operator.BELOW));
    }
    if (conditions.isEmpty()) {
      conditions.add(new Condition(column, Condition.Operator.NOT_NULL, null));
    }
    guard = new Guard(target, Guard.Presence.EITHER, conditions, true);
  }

  /** Null if no stored value would do, or if the column's type cannot hold the terms. */
  public static @Nullable Addition of(Target target, Adjustment adjustment) {
    return within(
        target,
        adjustment.column(),
        decimal(adjustment.delta()),
        end(adjustment.lower()),
        end(adjustment.upper()));
  }

  /** This one and then the other, on the same cell, as one; or null if they cannot both apply. */
  @Nullable Addition then(Addition next) {
    return within(
        target,
        column,
        delta.add(next.delta),
        tighter(lower, next.lower == null ? null : next.lower.shifted(delta), 1),
        tighter(upper, next.upper == null ? null : next.upper.shifted(delta), -1));
  }

  public Guard guard() {
    return guard;
  }

  Target target() {
    return target;
  }

  Column column() {
    return column;
  }

  ByteBuffer delta() {
    return encode(delta);
  }

  private static @Nullable Addition within(
      Target target, Column column, BigDecimal delta, @Nullable End lower, @Nullable End upper) {
    End from = lower;
    End to = upper;
    End highest = highest(column);
    if (highest != null) {
      End lowest = new End(highest.value().negate(), !highest.inclusive() && isFixedWidth(column));
      from = delta.signum() < 0 ? tighter(from, lowest.shifted(delta), 1) : from;
      to = delta.signum() > 0 ? tighter(to, highest.shifted(delta), -1) : to;
      // An end beyond every value of the type says nothing, and could not be bound.
      from =
          from != null && isFixedWidth(column) && from.value().compareTo(lowest.value()) < 0
              ? null
              : from;
      to =
          to != null && isFixedWidth(column) && to.value().compareTo(highest.value()) >= 0
              ? null
              : to;
    }
    boolean empty = from != null && to != null && from.value().compareTo(to.value()) > 0;
    boolean fits =
        fits(column, delta)
            && (from == null || fits(column, from.value()))
            && (to == null || fits(column, to.value()));
    return empty || !fits ? null : new Addition(target, column, delta, from, to);
  }

  /** The least number that is too large for the column, if there is one. */
  private static @Nullable End highest(Column column) {
    int bits = bits(column);
    if (bits > 0) {
      return new End(new BigDecimal(BigInteger.ONE.shiftLeft(bits - 1)), false);
    }
    Integer precision = column.rules().precision();
    int scale = requireNonNullElse(column.rules().scale(), 0);
    return precision == null
        ? null
        : new End(BigDecimal.ONE.scaleByPowerOfTen(precision - scale), false);
  }

  private static boolean isFixedWidth(Column column) {
    return bits(column) > 0;
  }

  private static int bits(Column column) {
    return switch (column.type().kind()) {
      case TINYINT -> Byte.SIZE;
      case SMALLINT -> Short.SIZE;
      case INT -> Integer.SIZE;
      case BIGINT -> Long.SIZE;
      default -> 0;
    };
  }

  /** The end that leaves out more: the higher for a sign of 1, the lower for -1. */
  private static @Nullable End tighter(@Nullable End a, @Nullable End b, int sign) {
    if (a == null || b == null) {
      return a == null ? b : a;
    }
    int order = a.value().compareTo(b.value()) * sign;
    return order > 0 || (order == 0 && !a.inclusive()) ? a : b;
  }

  private static boolean fits(Column column, BigDecimal value) {
    return Conversions.exactly(value, column.type()) != null;
  }

  private static @Nullable End end(@Nullable Bound bound) {
    return bound == null ? null : new End(decimal(bound.value()), bound.inclusive());
  }

  public static BigDecimal decimal(Object number) {
    return (BigDecimal) requireNonNull(Conversions.exactly(number, DataType.DECIMAL));
  }

  private Condition test(End end, Condition.Operator inclusive, Condition.Operator exclusive) {
    return new Condition(column, end.inclusive() ? inclusive : exclusive, encode(end.value()));
  }

  private ByteBuffer encode(BigDecimal number) {
    return requireNonNull(
        Codecs.of(column.type()).encode(Conversions.exactly(number, column.type())));
  }
}
