package dev.accordjdbc.internal.dialect.function;

import dev.accordjdbc.internal.dialect.plan.Context;
import dev.accordjdbc.internal.dialect.type.Conversions;
import dev.accordjdbc.internal.dialect.type.DataType;
import java.time.DateTimeException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A function, chosen for the types of its arguments. */
public final class ScalarFunction {
  /** What a function computes from its converted arguments. */
  interface Body {
    @Nullable Object apply(Arguments arguments);
  }

  /** How a function departs from the usual. */
  enum Trait {
    /** It is called with NULL arguments too, where others give NULL at once. */
    SEES_NULL,
    /** Its result may differ from call to call within one statement. */
    VARIES
  }

  private final List<DataType> parameterTypes;
  private final DataType resultType;
  private final Body body;
  private final boolean seesNull;
  private final boolean deterministic;

  ScalarFunction(List<DataType> parameterTypes, DataType resultType, Body body, Trait... traits) {
    this.parameterTypes = parameterTypes;
    this.resultType = resultType;
    this.body = body;
    seesNull = List.of(traits).contains(Trait.SEES_NULL);
    deterministic = !List.of(traits).contains(Trait.VARIES);
  }

  /** The type that each argument is converted to; UNKNOWN where any will do. */
  public List<DataType> parameterTypes() {
    return parameterTypes;
  }

  public DataType resultType() {
    return resultType;
  }

  /** Whether equal arguments give the same result throughout one statement. */
  public boolean deterministic() {
    return deterministic;
  }

  /** The result, exactly of its type. The array is not changed. */
  public @Nullable Object apply(@Nullable Object[] arguments, Context context) {
    @Nullable Object[] converted = new Object[arguments.length];
    for (int i = 0; i < arguments.length; i++) {
      if (arguments[i] == null && !seesNull) {
        return null;
      }
      converted[i] = Conversions.lossless(arguments[i], parameterTypes.get(i));
    }
    try {
      return Conversions.assign(body.apply(new Arguments(converted, context)), resultType);
    } catch (ArithmeticException | DateTimeException e) {
      throw Operation.overflow(resultType, e);
    }
  }
}
