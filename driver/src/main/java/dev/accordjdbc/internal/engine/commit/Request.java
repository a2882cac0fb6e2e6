package dev.accordjdbc.internal.engine.commit;

import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.engine.read.Where;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** CQL under construction, with the value of each marker. */
record Request(StringBuilder text, List<@Nullable ByteBuffer> values) {
  Request() {
    this(new StringBuilder(256), new ArrayList<>());
  }

  /** Begins an UPDATE. The function gives what follows each column's name. */
  void update(Target target, Collection<Column> columns, Function<Column, String> assignment) {
    text.append("UPDATE ").append(target.table().name().toCql());
    String separator = " SET ";
    for (Column column : columns) {
      text.append(separator).append(column.toCql()).append(assignment.apply(column));
      separator = ",";
    }
  }

  void where(Target target) {
    Where.key(text, target.table(), target.key().size());
    values.addAll(target.key());
    Target.Edge lower = target.lower();
    Target.Edge upper = target.upper();
    if (lower != null) {
      restrict(target, Where.above(lower.inclusive()), lower.value());
    }
    if (upper != null) {
      restrict(target, Where.below(upper.inclusive()), upper.value());
    }
  }

  private void restrict(Target target, String operator, ByteBuffer value) {
    Column column = target.table().primaryKey().get(target.key().size());
    text.append(" AND ").append(column.toCql()).append(operator).append('?');
    values.add(value);
  }
}
