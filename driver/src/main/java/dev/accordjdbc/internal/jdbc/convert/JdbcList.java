package dev.accordjdbc.internal.jdbc.convert;

import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.dialect.type.ValueText;
import java.util.AbstractList;
import java.util.Collection;
import java.util.List;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/** A list or vector: an Array for JDBC tools, and an unmodifiable List for applications. */
final class JdbcList extends AbstractList<@Nullable Object> implements ElementArray, RandomAccess {
  private final List<?> elements;
  private final DataType type;

  JdbcList(List<?> elements, DataType type) {
    this.elements = elements;
    this.type = type;
  }

  @Override
  public DataType elementType() {
    return type.arguments().get(0);
  }

  @Override
  public Collection<?> value() {
    return elements;
  }

  @Override
  public @Nullable Object get(int index) {
    return Outbound.part(elements.get(index), elementType());
  }

  @Override
  public int size() {
    return elements.size();
  }

  @Override
  public String toString() {
    return ValueText.format(elements, type);
  }
}
