package dev.accordjdbc.internal.dialect.type;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the type in which two types meet. */
final class CommonTypes {
  private CommonTypes() {}

  static @Nullable DataType find(DataType a, DataType b) {
    if (a.equals(b)) {
      return a;
    }
    if (a.kind().isNumber() && b.kind().isNumber()) {
      return widerNumber(a.kind(), b.kind());
    }
    if (yieldsTo(a.kind(), b.kind())) {
      return b;
    }
    if (yieldsTo(b.kind(), a.kind())) {
      return a;
    }
    return a.kind() == b.kind() ? partwise(a, b) : null;
  }

  private static boolean yieldsTo(Kind kind, Kind other) {
    return switch (kind) {
      case UNKNOWN -> true;
      case ASCII -> other != Kind.UNKNOWN;
      case TEXT -> other != Kind.UNKNOWN && other != Kind.ASCII;
      // Generic SQL generators write booleans as 0 and 1, and uuids as binary(16).
      case BOOLEAN -> other.isNumber();
      case UUID -> other == Kind.BLOB;
      case TIMEUUID -> other == Kind.UUID || other == Kind.BLOB;
      case INT, BIGINT, DATE -> other == Kind.TIMESTAMP;
      case LIST -> other == Kind.VECTOR || other == Kind.SET;
      case TUPLE, MAP -> other == Kind.UDT;
      case BLOB -> other == Kind.CUSTOM;
      default -> false;
    };
  }

  private static DataType widerNumber(Kind a, Kind b) {
    if (!a.isExact() || !b.isExact()) {
      return DataType.DOUBLE;
    }
    Kind wider = a.compareTo(b) > 0 ? a : b;
    return wider == Kind.COUNTER ? DataType.BIGINT : DataType.of(wider);
  }

  private static @Nullable DataType partwise(DataType a, DataType b) {
    if (a.arguments().size() != b.arguments().size()
        || a.dimensions() != b.dimensions()
        || !a.name().equals(b.name())) {
      return null;
    }
    List<DataType> parts = new ArrayList<>();
    for (int i = 0; i < a.arguments().size(); i++) {
      DataType part = find(a.arguments().get(i), b.arguments().get(i));
      if (part == null) {
        return null;
      }
      parts.add(part);
    }
    return new DataType(
        a.kind(),
        List.copyOf(parts),
        a.frozen() || b.frozen(),
        a.dimensions(),
        a.keyspace(),
        a.name(),
        a.fieldNames());
  }
}
