package dev.accordjdbc.internal.hibernate;

import java.sql.Timestamp;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Set;
import org.hibernate.boot.model.TypeContributions;
import org.hibernate.dialect.Dialect;
import org.hibernate.type.SqlTypes;
import org.hibernate.type.descriptor.ValueBinder;
import org.hibernate.type.descriptor.ValueExtractor;
import org.hibernate.type.descriptor.java.JavaType;
import org.hibernate.type.descriptor.jdbc.LocalDateTimeJdbcType;
import org.hibernate.type.descriptor.jdbc.TimestampJdbcType;
import org.hibernate.type.descriptor.jdbc.UUIDJdbcType;
import org.hibernate.type.descriptor.sql.internal.DdlTypeImpl;

/** Where Cassandra's types differ from what Hibernate assumes. */
final class CassandraTypes {
  /** The SQL types that share Cassandra's timestamp, text and blob. */
  private static final List<Set<Integer>> FAMILIES =
      List.of(
          Set.of(SqlTypes.TIMESTAMP, SqlTypes.TIMESTAMP_WITH_TIMEZONE, SqlTypes.TIMESTAMP_UTC),
          Set.of(SqlTypes.CHAR, SqlTypes.VARCHAR, SqlTypes.LONG32VARCHAR, SqlTypes.CLOB),
          Set.of(SqlTypes.BINARY, SqlTypes.VARBINARY, SqlTypes.LONG32VARBINARY, SqlTypes.BLOB));

  private CassandraTypes() {}

  static boolean areStoredAlike(int first, int second) {
    return FAMILIES.stream().anyMatch(family -> family.contains(first) && family.contains(second));
  }

  static void contribute(TypeContributions types, Dialect dialect) {
    types
        .getTypeConfiguration()
        .getDdlTypeRegistry()
        .addDescriptor(new DdlTypeImpl(SqlTypes.UUID, "uuid", dialect));
    types.contributeJdbcType(UUIDJdbcType.INSTANCE);
    types.contributeJdbcType(new ZonelessTimestamp());
    TimestampVersions.contribute(types);
  }

  /**
   * A Cassandra timestamp is an instant. Bound through {@link Timestamp}, a {@link LocalDateTime}
   * would be stored shifted by the JVM's zone; bound as itself, it is stored as it reads.
   */
  private static final class ZonelessTimestamp extends TimestampJdbcType {
    private static final long serialVersionUID = 1L;

    @Override
    public <X> ValueBinder<X> getBinder(JavaType<X> type) {
      return isLocal(type) ? LocalDateTimeJdbcType.INSTANCE.getBinder(type) : super.getBinder(type);
    }

    @Override
    public <X> ValueExtractor<X> getExtractor(JavaType<X> type) {
      return isLocal(type)
          ? LocalDateTimeJdbcType.INSTANCE.getExtractor(type)
          : super.getExtractor(type);
    }

    private static boolean isLocal(JavaType<?> type) {
      return type.getJavaTypeClass() == LocalDateTime.class;
    }
  }
}
