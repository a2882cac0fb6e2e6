package dev.accordjdbc.internal.dialect.bind;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.expr.Expr;
import dev.accordjdbc.internal.dialect.function.Functions;
import dev.accordjdbc.internal.dialect.syntax.Node;
import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.dialect.type.Kind;
import dev.accordjdbc.internal.dialect.type.Temporals;
import java.util.List;
import java.util.Set;

/**
 * Finds which way AT TIME ZONE goes: from an instant to a zone's clock time, or back. SQL tells the
 * two by their types. Here both are timestamps, so the way that the operand is written tells.
 */
final class Zoning {
  /** What an expression stands for. Where several meet in one result, the latest of these holds. */
  private enum Sense {
    NO_MOMENT,
    /** SQL's TIMESTAMP WITHOUT TIME ZONE, or a date. */
    CLOCK_TIME,
    /** An instant that its schema may well call the clock time of UTC. */
    STORED,
    INSTANT
  }

  private static final Set<String> CLOCK_TIMES =
      names(
          "localtimestamp make_timestamp make_date current_date curdate currentdate date last_day"
              + " to_date todate");
  private static final Set<String> INSTANTS =
      names(
          "from_zone now current_timestamp currenttimestamp statement_timestamp to_timestamp"
              + " totimestamp from_unixtime");

  /** The functions whose result is of the same sort as their arguments. */
  private static final Set<String> CARRIERS =
      names(
          "date_trunc date_bin timestampadd dateadd coalesce ifnull nvl nullif greatest least min max"
              + " any_value lag lead first_value last_value nth_value");

  private final ExpressionBinder binder;

  Zoning(ExpressionBinder binder) {
    this.binder = binder;
  }

  private static Set<String> names(String words) {
    return Set.of(words.split(" ", -1));
  }

  /** The function that computes AT TIME ZONE of an operand, which is bound and has this type. */
  String functionFor(Node operand, DataType type) {
    if (type.kind() == Kind.DATE) {
      throw Failure.TYPE_MISMATCH.because(
          "AT TIME ZONE takes a timestamp, not a date. For the day's midnight in that zone, CAST the date to TIMESTAMP.");
    }
    return of(operand) == Sense.CLOCK_TIME ? "from_zone" : "timezone";
  }

  private Sense of(Node node) {
    if (node instanceof Node.Cast cast) {
      return ofCast(cast);
    } else if (node instanceof Node.Invoke call) {
      return ofCall(call);
    } else if (node instanceof Node.Name name) {
      Expr column = binder.find(name);
      return column == null ? Sense.NO_MOMENT : ofType(column.type(), Sense.STORED);
    } else if (node instanceof Node.Calculate calculation) {
      Sense right = of(calculation.right());
      boolean difference = calculation.operator().equals("-") && right != Sense.NO_MOMENT;
      return difference ? Sense.NO_MOMENT : later(of(calculation.left()), right);
    } else if (node instanceof Node.Case choice) {
      return later(ofAll(choice.thens()), of(choice.otherwise()));
    }
    return node instanceof Node.Subquery ? Sense.STORED : Sense.NO_MOMENT;
  }

  private Sense ofCast(Node.Cast cast) {
    Object literal = binder.environment().literal(cast.operand());
    boolean instant =
        cast.type().hasTimeZone()
            || literal instanceof Number
            || (literal instanceof String text && !Temporals.isClockTime(text));
    return ofType(cast.type().type(), instant ? Sense.INSTANT : Sense.CLOCK_TIME);
  }

  private Sense ofCall(Node.Invoke call) {
    List<Node> arguments = call.arguments();
    if (call.name().equals("timezone")) {
      Sense operand = of(arguments.get(1));
      // PostgreSQL's way to the local time of a zoneless column goes through UTC.
      boolean throughUtc =
          operand == Sense.STORED
              && binder.environment().literal(arguments.get(0)) instanceof String zone
              && zone.equalsIgnoreCase("utc");
      return operand == Sense.CLOCK_TIME || throughUtc ? Sense.INSTANT : Sense.CLOCK_TIME;
    }
    if (CARRIERS.contains(call.name())) {
      return ofAll(arguments.subList(Functions.takesUnit(call.name()) ? 1 : 0, arguments.size()));
    }
    return CLOCK_TIMES.contains(call.name())
        ? Sense.CLOCK_TIME
        : INSTANTS.contains(call.name()) ? Sense.INSTANT : Sense.NO_MOMENT;
  }

  private Sense ofAll(List<Node> nodes) {
    return nodes.stream().map(this::of).reduce(Sense.NO_MOMENT, Zoning::later);
  }

  private static Sense ofType(DataType type, Sense ifTimestamp) {
    return switch (type.kind()) {
      case TIMESTAMP -> ifTimestamp;
      case DATE -> Sense.CLOCK_TIME;
      default -> Sense.NO_MOMENT;
    };
  }

  private static Sense later(Sense a, Sense b) {
    return a.compareTo(b) > 0 ? a : b;
  }
}
