package dev.accordjdbc.internal.dialect.bind;

import static java.util.Objects.requireNonNull;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.expr.Expr;
import dev.accordjdbc.internal.dialect.function.Arithmetic;
import dev.accordjdbc.internal.dialect.function.Operation;
import dev.accordjdbc.internal.dialect.operator.ComputedRows;
import dev.accordjdbc.internal.dialect.plan.ResultColumn;
import dev.accordjdbc.internal.dialect.query.Relation;
import dev.accordjdbc.internal.dialect.syntax.QueryNode;
import dev.accordjdbc.internal.dialect.type.Conversions;
import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.dialect.type.Kind;
import dev.accordjdbc.internal.dialect.type.Values;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds the functions that give rows: unnest and generate_series. */
final class TableFunctions {
  private TableFunctions() {}

  static Relation elements(QueryNode.Elements node, Environment environment) {
    Expr collection = new ExpressionBinder(environment, Scope.EMPTY).bind(node.collection());
    DataType type = collection.type();
    if (!Set.of(Kind.LIST, Kind.SET, Kind.VECTOR, Kind.UNKNOWN).contains(type.kind())) {
      throw Failure.TYPE_MISMATCH.because(
          "ANY, ALL and unnest take an array, not a "
              + type
              + ". Write ARRAY[...], or bind an Array or a List.");
    }
    List<@Nullable Object> ofNull = Collections.nCopies(node.keepsNull() ? 1 : 0, null);
    return relation(
        type.kind() == Kind.UNKNOWN ? type : type.arguments().get(0),
        new ComputedRows(
            "unnest",
            List.of(collection),
            values -> values[0] instanceof Collection<?> all ? all.iterator() : ofNull.iterator()));
  }

  static Relation series(QueryNode.Series node, Environment environment) {
    ExpressionBinder binder = new ExpressionBinder(environment, Scope.EMPTY);
    List<Expr> given = binder.bindAll(List.of(node.first(), node.last(), node.step()));
    DataType ends = Typing.common(given.subList(0, 2));
    boolean times =
        ends.kind() == Kind.DATE
            || ends.kind() == Kind.TIMESTAMP
            || given.get(2).type().kind() == Kind.DURATION;
    DataType type =
        times ? DataType.TIMESTAMP : Conversions.common(Typing.common(given), DataType.INT);
    DataType stepType = times ? DataType.DURATION : type;
    if (!(times ? !given.get(2).type().kind().isNumber() : type.kind().isExact())) {
      throw Failure.TYPE_MISMATCH.because(
          "generate_series takes exact numbers, or two timestamps and an interval.");
    }
    Typing typing = binder.typing();
    List<Expr> arguments =
        List.of(
            typing.convert(given.get(0), type),
            typing.convert(given.get(1), type),
            typing.convert(given.get(2), stepType));
    // Adding as decimals lets a series end at the largest value of its type.
    Operation plus =
        times
            ? Arithmetic.resolve('+', type, stepType)
            : Arithmetic.resolve('+', DataType.DECIMAL, DataType.DECIMAL);
    return relation(
        type,
        new ComputedRows(
            "generate_series",
            arguments,
            values ->
                values[0] == null || values[1] == null || values[2] == null
                    ? Collections.emptyIterator()
                    : series(
                            values[0],
                            values[1],
                            value -> requireNonNull(plus.apply(value, values[2])))
                        .map(value -> Conversions.convert(value, type))
                        .iterator()));
  }

  private static Stream<Object> series(Object first, Object last, UnaryOperator<Object> next) {
    int direction = Integer.signum(Values.compare(next.apply(first), first));
    UnaryOperator<Object> advance =
        value -> {
          Object following = next.apply(value);
          if (direction == 0 || Integer.signum(Values.compare(following, value)) != direction) {
            throw Failure.INVALID_ARGUMENT.because(
                "The step of generate_series must always move in one direction.");
          }
          return following;
        };
    return Stream.iterate(
        first, value -> direction * Integer.signum(Values.compare(value, last)) <= 0, advance);
  }

  private static Relation relation(DataType type, ComputedRows rows) {
    return new Relation.Fixed(List.of(ResultColumn.computed(rows.name(), type)), rows);
  }
}
