package dev.accordjdbc.internal.jdbc.convert;

import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.dialect.type.ValueText;
import java.util.AbstractSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A set: an Array for JDBC tools, and an unmodifiable Set in Cassandra's order for applications.
 */
final class JdbcSet extends AbstractSet<@Nullable Object> implements ElementArray {
  private final Set<?> elements;
  private final DataType type;
  private final Set<@Nullable Object> view = new LinkedHashSet<>();

  JdbcSet(Set<?> elements, DataType type) {
    this.elements = elements;
    this.type = type;
    elements.forEach(element -> view.add(Outbound.part(element, type.arguments().get(0))));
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
  public Iterator<@Nullable Object> iterator() {
    return Collections.unmodifiableSet(view).iterator();
  }

  @Override
  public boolean contains(Object element) {
    return view.contains(element);
  }

  @Override
  public int size() {
    return view.size();
  }

  @Override
  public String toString() {
    return ValueText.format(elements, type);
  }
}
