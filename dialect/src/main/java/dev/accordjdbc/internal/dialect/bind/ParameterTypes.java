package dev.accordjdbc.internal.dialect.bind;

import dev.accordjdbc.internal.dialect.expr.Expr;
import dev.accordjdbc.internal.dialect.plan.Parameter;
import dev.accordjdbc.internal.dialect.type.Conversions;
import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.dialect.type.Kind;
import dev.accordjdbc.internal.dialect.type.Numbers;
import dev.accordjdbc.internal.dialect.type.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The types of a statement's parameters. Each is assumed from its place, as in "balance - ?". If an
 * argument does not fit the assumption, the statement is bound again with that type given.
 */
public final class ParameterTypes {
  /**
   * An assumption about one marker.
   *
   * @param anyAsText whether any value may stand for its text
   */
  private record Assumption(int index, DataType type, boolean anyAsText) {
    boolean fits(Object value) {
      Kind kind = type.kind();
      if (kind == Kind.UNKNOWN) {
        return false;
      }
      if (kind.valueClass().isInstance(value) || value instanceof String) {
        return true;
      }
      if (kind.isNumber() && value instanceof Number number) {
        // A double beside a decimal is read as the decimal that it prints as, which loses nothing.
        return kind == Kind.DECIMAL
            ? Numbers.isFinite(number)
            : Conversions.common(type, Values.typeOf(value)).kind() == kind;
      }
      return (anyAsText && kind.isText()) || !type.arguments().isEmpty();
    }
  }

  private final List<@Nullable String> names;
  private final Map<Integer, DataType> given;
  private final DataType[] described;
  private final List<Assumption> assumptions = new ArrayList<>();
  private final Set<Expr.Argument> untyped = Collections.newSetFromMap(new IdentityHashMap<>());

  public ParameterTypes(List<@Nullable String> names, Map<Integer, DataType> given) {
    this.names = names;
    this.given = given;
    described = new DataType[names.size()];
    Arrays.setAll(described, i -> given.getOrDefault(i, DataType.UNKNOWN));
  }

  Expr marker(int index) {
    Expr.Argument marker = new Expr.Argument(index, given.getOrDefault(index, DataType.UNKNOWN));
    if (!given.containsKey(index)) {
      untyped.add(marker);
    }
    return marker;
  }

  /** Gives the type to the expression if it is a marker that has none. */
  Expr assume(Expr expr, DataType type, boolean anyAsText) {
    if (!(expr instanceof Expr.Argument marker)
        || marker.type().kind() != Kind.UNKNOWN
        || type.kind() == Kind.UNKNOWN) {
      return expr;
    }
    // Any uuid may be compared with a timeuuid, and any text with ascii.
    DataType wide =
        type.kind() == Kind.ASCII
            ? DataType.TEXT
            : type.kind() == Kind.TIMEUUID ? DataType.UUID : type;
    acceptAny(marker, type);
    assumptions.add(new Assumption(marker.index(), wide, anyAsText));
    return new Expr.Argument(marker.index(), wide);
  }

  /** Notes that the expression's place takes a value of any type, and describes it as this one. */
  public void acceptAny(Expr expr, DataType type) {
    if (expr instanceof Expr.Argument marker) {
      untyped.remove(marker);
      if (described[marker.index()].kind() == Kind.UNKNOWN) {
        described[marker.index()] = type;
      }
    }
  }

  /** Ends the binding, and describes the parameters. */
  public List<Parameter> finish() {
    untyped.forEach(
        marker -> assumptions.add(new Assumption(marker.index(), DataType.UNKNOWN, false)));
    untyped.clear();
    return IntStream.range(0, described.length)
        .mapToObj(i -> new Parameter(names.get(i), described[i]))
        .toList();
  }

  /** The types to bind again with, or null if these arguments fit. */
  public @Nullable Map<Integer, DataType> typesFor(@Nullable Object[] arguments) {
    Map<Integer, DataType> types = null;
    for (int i = 0; i < assumptions.size(); i++) {
      Assumption assumption = assumptions.get(i);
      Object value = arguments[assumption.index];
      if (value != null && !assumption.fits(value)) {
        types = types == null ? new HashMap<>(given) : types;
        types.put(assumption.index, Values.typeOf(value));
      }
    }
    return types;
  }
}
