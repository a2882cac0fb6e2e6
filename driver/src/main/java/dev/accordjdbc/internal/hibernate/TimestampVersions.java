package dev.accordjdbc.internal.hibernate;

import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import org.hibernate.boot.model.TypeContributions;
import org.hibernate.engine.spi.SharedSessionContractImplementor;
import org.hibernate.type.descriptor.java.InstantJavaType;
import org.hibernate.type.descriptor.java.JdbcTimestampJavaType;
import org.hibernate.type.descriptor.java.LocalDateTimeJavaType;
import org.jspecify.annotations.Nullable;

/**
 * JPA's timestamp versions, in the whole milliseconds that Cassandra keeps. Each is later than the
 * one before, since two updates within a millisecond would otherwise share a version.
 */
final class TimestampVersions {
  private TimestampVersions() {}

  static void contribute(TypeContributions types) {
    types.contributeJavaType(new InstantVersion());
    types.contributeJavaType(new LocalVersion());
    types.contributeJavaType(new TimestampVersion());
  }

  private static Instant now() {
    return Instant.now().truncatedTo(ChronoUnit.MILLIS);
  }

  private static <T extends Temporal & Comparable<? super T>> T later(T now, T successor) {
    return now.compareTo(successor) > 0 ? now : successor;
  }

  private static Instant after(@Nullable Instant current) {
    return current == null ? now() : later(now(), current.plusMillis(1));
  }

  private static final class InstantVersion extends InstantJavaType {
    private static final long serialVersionUID = 1L;

    @Override
    public Instant seed(
        Long length, Integer precision, Integer scale, SharedSessionContractImplementor session) {
      return now();
    }

    @Override
    public Instant next(
        @Nullable Instant current,
        Long length,
        Integer precision,
        Integer scale,
        SharedSessionContractImplementor session) {
      return after(current);
    }
  }

  private static final class LocalVersion extends LocalDateTimeJavaType {
    private static final long serialVersionUID = 1L;

    @Override
    public LocalDateTime seed(
        Long length, Integer precision, Integer scale, SharedSessionContractImplementor session) {
      return LocalDateTime.ofInstant(now(), ZoneId.systemDefault());
    }

    @Override
    public LocalDateTime next(
        @Nullable LocalDateTime current,
        Long length,
        Integer precision,
        Integer scale,
        SharedSessionContractImplementor session) {
      LocalDateTime now = seed(length, precision, scale, session);
      return current == null ? now : later(now, current.plus(1, ChronoUnit.MILLIS));
    }
  }

  private static final class TimestampVersion extends JdbcTimestampJavaType {
    private static final long serialVersionUID = 1L;

    @Override
    public Timestamp seed(
        Long length, Integer precision, Integer scale, SharedSessionContractImplementor session) {
      return Timestamp.from(now());
    }

    @Override
    public Timestamp next(
        @Nullable Timestamp current,
        Long length,
        Integer precision,
        Integer scale,
        SharedSessionContractImplementor session) {
      return Timestamp.from(after(current == null ? null : current.toInstant()));
    }
  }
}
