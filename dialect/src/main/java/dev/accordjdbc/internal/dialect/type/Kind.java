package dev.accordjdbc.internal.dialect.type;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A type's family, with the one Java class that holds its values inside the driver. */
public enum Kind {
  /** The type of a bare NULL, or of a parameter that nothing gives a type. */
  UNKNOWN(Object.class),
  BOOLEAN(Boolean.class),
  TINYINT(Byte.class),
  SMALLINT(Short.class),
  INT(Integer.class),
  BIGINT(Long.class),
  COUNTER(Long.class),
  VARINT(BigInteger.class),
  DECIMAL(BigDecimal.class),
  FLOAT(Float.class),
  DOUBLE(Double.class),
  ASCII(String.class),
  TEXT(String.class),
  /** A buffer that nobody moves or changes: read it by absolute position or through a duplicate. */
  BLOB(ByteBuffer.class),
  UUID(java.util.UUID.class),
  TIMEUUID(java.util.UUID.class),
  DATE(LocalDate.class),
  TIME(LocalTime.class),
  TIMESTAMP(Instant.class),
  DURATION(Interval.class),
  INET(InetAddress.class),
  LIST(List.class),
  /** Iterates in Cassandra's order of its elements. */
  SET(Set.class),
  /** Iterates in Cassandra's order of its keys. */
  MAP(Map.class),
  VECTOR(List.class),
  TUPLE(Fields.class),
  UDT(Fields.class),
  /** A server-side class that the driver knows only as bytes. */
  CUSTOM(ByteBuffer.class);

  private final Class<?> valueClass;

  Kind(Class<?> valueClass) {
    this.valueClass = valueClass;
  }

  public Class<?> valueClass() {
    return valueClass;
  }

  public boolean isInteger() {
    return switch (this) {
      case TINYINT, SMALLINT, INT, BIGINT, COUNTER, VARINT -> true;
      default -> false;
    };
  }

  public boolean isExact() {
    return isInteger() || this == DECIMAL;
  }

  public boolean isNumber() {
    return isExact() || this == FLOAT || this == DOUBLE;
  }

  public boolean isText() {
    return this == ASCII || this == TEXT;
  }

  public boolean isCollection() {
    return this == LIST || this == SET || this == MAP;
  }
}
