package dev.accordjdbc.internal.dialect.bind;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.expr.Apply;
import dev.accordjdbc.internal.dialect.expr.Expr;
import dev.accordjdbc.internal.dialect.expr.Exprs;
import dev.accordjdbc.internal.dialect.type.Conversions;
import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.dialect.type.Kind;
import java.util.ArrayList;
import java.util.List;

/** Brings expressions to the types that their places need. */
final class Typing {
  /** Operands that can be compared with each other, and the type whose order applies. */
  record Compared(List<Expr> operands, DataType as) {}

  private final ParameterTypes parameters;

  Typing(ParameterTypes parameters) {
    this.parameters = parameters;
  }

  /** Types a marker, and leaves anything else as it is. */
  Expr assume(Expr expr, DataType type) {
    return parameters.assume(expr, type, false);
  }

  Expr convert(Expr expr, DataType type) {
    Expr typed = assume(expr, type);
    return typed.type().equals(type) || type.kind() == Kind.UNKNOWN
        ? typed
        : Apply.unary("cast", type, typed, value -> Conversions.convert(value, type));
  }

  Expr condition(Expr expr) {
    Kind kind = expr.type().kind();
    if (kind != Kind.BOOLEAN && kind != Kind.UNKNOWN) {
      throw Failure.TYPE_MISMATCH.because(
          "A condition must be true or false, but " + expr + " is of type " + expr.type() + ".");
    }
    return assume(expr, DataType.BOOLEAN);
  }

  static DataType common(List<Expr> exprs) {
    DataType common = DataType.UNKNOWN;
    for (Expr expr : exprs) {
      common = Conversions.common(common, expr.type());
    }
    return common;
  }

  /** The expressions in the one type that they can share a result in. */
  List<Expr> unify(List<Expr> exprs) {
    DataType type = common(exprs);
    for (Expr expr : exprs) {
      // Read as a number and stored again, the text '007' would silently become '7'.
      if (expr.type().kind().isText() && !type.kind().isText() && !Exprs.isFixed(expr)) {
        throw Failure.TYPE_MISMATCH.because(
            "The text "
                + expr
                + " and a value of type "
                + type
                + " cannot share a result. Use CAST on one of them.");
      }
    }
    return exprs.stream().map(expr -> convert(parameters.assume(expr, type, true), type)).toList();
  }

  /** Converts only what values do not compare across by themselves, so that keys stay plain. */
  Compared comparable(List<Expr> exprs) {
    DataType common = common(exprs);
    List<Expr> operands = new ArrayList<>();
    for (Expr expr : exprs) {
      Expr typed = parameters.assume(expr, common, true);
      Kind kind = typed.type().kind();
      if (kind.isText() && common.kind().isNumber()) {
        operands.add(convert(typed, common.kind().isExact() ? DataType.DECIMAL : DataType.DOUBLE));
      } else {
        operands.add(comparesAsItIs(kind, common.kind()) ? typed : convert(typed, common));
      }
    }
    boolean byTime =
        common.kind() == Kind.UUID
            && exprs.stream().anyMatch(e -> e.type().kind() == Kind.TIMEUUID)
            && exprs.stream().allMatch(e -> e.type().kind() == Kind.TIMEUUID || Exprs.isFixed(e));
    return new Compared(operands, byTime ? DataType.of(Kind.TIMEUUID) : common);
  }

  private static boolean comparesAsItIs(Kind kind, Kind common) {
    return kind == Kind.UNKNOWN
        || kind == common
        || (kind.valueClass() == common.valueClass())
        || (common.isNumber() && (kind.isNumber() || kind == Kind.BOOLEAN))
        || (common == Kind.TIMESTAMP && kind == Kind.DATE);
  }
}
