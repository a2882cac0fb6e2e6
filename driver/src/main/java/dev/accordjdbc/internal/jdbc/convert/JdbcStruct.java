package dev.accordjdbc.internal.jdbc.convert;

import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.dialect.type.Fields;
import dev.accordjdbc.internal.dialect.type.ValueText;
import java.sql.SQLException;
import java.sql.Struct;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A tuple or a value of a user-defined type. Two are equal if their attributes are. */
final class JdbcStruct implements Struct, OwnValue {
  private final String typeName;
  private final Fields fields;
  private final DataType type;

  JdbcStruct(String typeName, Fields fields, DataType type) {
    this.typeName = typeName;
    this.fields = fields;
    this.type = type;
  }

  @Override
  public Object value() {
    return fields;
  }

  @Override
  public String getSQLTypeName() {
    return typeName;
  }

  @Override
  public @Nullable Object[] getAttributes() throws SQLException {
    return getAttributes(Map.of());
  }

  @Override
  public @Nullable Object[] getAttributes(Map<String, Class<?>> map) throws SQLException {
    return Guard.get(
        () -> {
          Guard.noTypeMap(map);
          return IntStream.range(0, type.arguments().size()).mapToObj(this::attribute).toArray();
        });
  }

  private @Nullable Object attribute(int index) {
    Object field = fields.get(index);
    return field == null ? null : JdbcValues.out(field, type.arguments().get(index));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof JdbcStruct struct && fields.equals(struct.fields);
  }

  @Override
  public int hashCode() {
    return fields.hashCode();
  }

  @Override
  public String toString() {
    return ValueText.format(fields, type);
  }
}
