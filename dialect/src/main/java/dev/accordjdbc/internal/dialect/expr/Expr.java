package dev.accordjdbc.internal.dialect.expr;

import dev.accordjdbc.internal.dialect.CqlText;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.type.Conversions;
import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.dialect.type.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression whose names and types are known. Those that compute the same are equal. */
public interface Expr {
  /** The row on which an expression that reads no column is evaluated. */
  @SuppressWarnings("MutablePublicArray") // It is empty.
  @Nullable Object[] NO_ROW = new Object[0];

  DataType type();

  /** Its value, of the class of its type. */
  @Nullable Object eval(@Nullable Object[] row, Run run);

  default List<Expr> operands() {
    return List.of();
  }

  /** The same operation on other operands. */
  default Expr with(List<Expr> operands) {
    return this;
  }

  /** Whether it is true, as opposed to false or NULL. */
  default boolean holds(@Nullable Object[] row, Run run) {
    return Boolean.TRUE.equals(eval(row, run));
  }

  /** A column of the row. */
  record ColumnRef(int index, String name, DataType type) implements Expr {
    public static ColumnRef of(Column column) {
      return new ColumnRef(column.index(), column.name(), column.type());
    }

    @Override
    public @Nullable Object eval(@Nullable Object[] row, Run run) {
      return row[index];
    }

    @Override
    public String toString() {
      return name;
    }
  }

  /** The result of an aggregate, which lies at the start of a group's row. */
  record AggregateRef(int index, String name, DataType type) implements Expr {
    @Override
    public @Nullable Object eval(@Nullable Object[] row, Run run) {
      return row[index];
    }

    @Override
    public String toString() {
      return name + "(...)";
    }
  }

  /** GROUPING, until the keys are known and it is replaced by a value of the group's row. */
  record GroupingRef(List<Expr> operands) implements Expr {
    @Override
    public DataType type() {
      return DataType.INT;
    }

    @Override
    public @Nullable Object eval(@Nullable Object[] row, Run run) {
      throw new IllegalStateException("GROUPING was not replaced");
    }

    @Override
    public String toString() {
      return "grouping(" + Exprs.join(operands, ", ") + ")";
    }
  }

  /** The result of a window function, counted from the end of the row. */
  record WindowRef(int index, String name, DataType type) implements Expr {
    @Override
    public @Nullable Object eval(@Nullable Object[] row, Run run) {
      return row[row.length - 1 - index];
    }

    @Override
    public String toString() {
      return name + "(...) OVER (...)";
    }
  }

  /** A value that a subquery takes from the row of the query around it. */
  record OuterRef(int index, String name, DataType type) implements Expr {
    @Override
    public @Nullable Object eval(@Nullable Object[] row, Run run) {
      return run.outer(index);
    }

    @Override
    public String toString() {
      return "outer." + name;
    }
  }

  /** A literal. */
  record Constant(@Nullable Object value, DataType type) implements Expr {
    public static final Constant NULL = new Constant(null, DataType.UNKNOWN);

    public static Constant of(@Nullable Object value) {
      return new Constant(value, Values.typeOf(value));
    }

    @Override
    public @Nullable Object eval(@Nullable Object[] row, Run run) {
      return value;
    }

    @Override
    public String toString() {
      return value instanceof String text ? CqlText.string(text) : String.valueOf(value);
    }
  }

  /** A parameter's value, converted to the type of its place. */
  record Argument(int index, DataType type) implements Expr {
    @Override
    public @Nullable Object eval(@Nullable Object[] row, Run run) {
      Object value = run.context().parameter(index);
      boolean ready = type.kind().valueClass().isInstance(value) && type.arguments().isEmpty();
      return ready ? value : Conversions.lossless(value, type);
    }

    @Override
    public String toString() {
      return "?" + (index + 1);
    }
  }
}
