package dev.accordjdbc.internal.dialect.expr;

import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.plan.Context;
import dev.accordjdbc.internal.dialect.schema.TableName;
import dev.accordjdbc.internal.dialect.type.DataType;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A function or operator that evaluates all its operands.
 *
 * @param name tells it from every other operation on the same operands
 */
public record Apply(String name, DataType type, List<Expr> operands, Body body, boolean isVolatile)
    implements Expr {
  /** Computes a result from the operands' values. */
  public interface Body {
    @Nullable Object apply(@Nullable Object[] values, Context context);
  }

  /** An operation that keeps NULL. It is computed at once if its operand is a literal. */
  public static Expr unary(
      String name, DataType type, Expr operand, Function<Object, @Nullable Object> body) {
    if (operand instanceof Constant constant) {
      try {
        return new Constant(constant.value() == null ? null : body.apply(constant.value()), type);
      } catch (DbException e) {
        // It is an error only if some row gets this far.
        return deferred(name, type, operand, body);
      }
    }
    return deferred(name, type, operand, body);
  }

  private static Expr deferred(
      String name, DataType type, Expr operand, Function<Object, @Nullable Object> body) {
    return new Apply(
        name,
        type,
        List.of(operand),
        (values, context) -> values[0] == null ? null : body.apply(values[0]),
        false);
  }

  public static Expr nextValue(TableName sequence) {
    Body next = (values, context) -> context.nextValue(sequence);
    return new Apply("nextval " + sequence, DataType.BIGINT, List.of(), next, true);
  }

  public static Expr not(Expr condition) {
    return unary("not", DataType.BOOLEAN, condition, truth -> !(Boolean) truth);
  }

  @Override
  public @Nullable Object eval(@Nullable Object[] row, Run run) {
    return body.apply(Exprs.evalAll(operands, row, run), run.context());
  }

  @Override
  public Expr with(List<Expr> others) {
    return new Apply(name, type, others, body, isVolatile);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Apply that
        && name.equals(that.name)
        && type.equals(that.type)
        && operands.equals(that.operands);
  }

  @Override
  public int hashCode() {
    return Objects.hash(name, operands);
  }

  @Override
  public String toString() {
    return Character.isLetter(name.charAt(0)) || operands.size() != 2
        ? name + "(" + Exprs.join(operands, ", ") + ")"
        : "(" + Exprs.join(operands, " " + name + " ") + ")";
  }
}
