package dev.accordjdbc.internal.dialect.syntax;

import static java.util.stream.Collectors.joining;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.text.Token;
import dev.accordjdbc.internal.dialect.text.TokenReader;
import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.dialect.type.SqlType;
import dev.accordjdbc.internal.dialect.type.ValueText;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the expressions that have no operands: literals, markers and words like CURRENT_DATE. */
final class Atoms {
  private static final Set<String> NILADIC =
      Set.of(
          "current_date",
          "current_time",
          "current_timestamp",
          "localtime",
          "localtimestamp",
          "current_user",
          "session_user",
          "current_schema");
  private static final Set<String> LITERAL_TYPES =
      Set.of("date", "time", "timestamp", "timestamptz", "uuid");
  private static final List<String> FIELDS =
      List.of("year", "month", "day", "hour", "minute", "second");

  /** No whole number with this many digits overflows a long. */
  private static final int LONG_DIGITS = 18;

  private final TokenReader reader;
  private final Function<Object, Node> literal;
  private final List<@Nullable String> parameterNames = new ArrayList<>();
  private final Map<String, Integer> namedParameters = new HashMap<>();

  /** Takes what makes the node for a literal's value. */
  Atoms(TokenReader reader, Function<Object, Node> literal) {
    this.reader = reader;
    this.literal = literal;
  }

  boolean hasParameters() {
    return !parameterNames.isEmpty();
  }

  /** For each parameter its name, or null if its marker has none. */
  List<@Nullable String> parameterNames() {
    return Collections.unmodifiableList(parameterNames);
  }

  /** Moves past the atom that comes next, if one does. */
  @Nullable Node read() {
    return switch (reader.peek().type()) {
      case WORD -> reader.peek(1).is(".") ? null : word();
      case NUMBER, STRING, BYTES, UUID, DURATION, MARKER, NAMED_MARKER -> value(reader.next());
      default -> null;
    };
  }

  private Node value(Token token) {
    String text = token.value();
    return switch (token.type()) {
      case NUMBER -> literal.apply(number(text));
      case BYTES -> literal.apply(ValueText.parse("0x" + text, DataType.BLOB));
      case UUID -> literal.apply(ValueText.parse(text, DataType.UUID));
      case DURATION -> duration(text);
      case MARKER -> new Node.Marker(addParameter(null));
      case NAMED_MARKER ->
          new Node.Marker(namedParameters.computeIfAbsent(text, this::addParameter));
      default -> literal.apply(text);
    };
  }

  private int addParameter(@Nullable String name) {
    parameterNames.add(name);
    return parameterNames.size() - 1;
  }

  /** A whole number has the smallest type that holds it, from int up; any other is a decimal. */
  private static Object number(String text) {
    boolean whole = text.indexOf('.') < 0 && text.indexOf('e') < 0 && text.indexOf('E') < 0;
    if (whole && text.length() <= LONG_DIGITS) {
      return narrowest(Long.parseLong(text));
    }
    BigDecimal number = (BigDecimal) ValueText.parse(text, DataType.DECIMAL);
    return whole && number.toBigInteger().bitLength() < Long.SIZE
        ? narrowest(number.longValue())
        : number;
  }

  private static Object narrowest(long number) {
    return number == (int) number ? (Object) (int) number : (Object) number;
  }

  private @Nullable Node word() {
    String word = reader.peek().value();
    Token following = reader.peek(1);
    if (NILADIC.contains(word) && !following.is("(")) {
      reader.next();
      return Node.Invoke.of(word);
    }
    if (word.equals("default") && !following.is("values")) {
      reader.next();
      return new Node.Default();
    }
    if (reader.accept("next", "value", "for")) {
      String first = reader.name();
      return new Node.NextValue(
          reader.accept(".") ? List.of(first, reader.name()) : List.of(first));
    }
    if (word.equals("interval")) {
      return interval();
    }
    boolean zoned = reader.peek(2).is("time") && reader.peek(3).is("zone");
    if (LITERAL_TYPES.contains(word) && reader.peek(zoned ? 4 : 1).type() == Token.Type.STRING) {
      SqlType type = SqlType.read(reader, name -> null);
      return new Node.Cast(value(reader.next()), type);
    }
    return null;
  }

  /** Reads INTERVAL '2 days', INTERVAL '2' DAY, INTERVAL ? DAY or INTERVAL '1-6' YEAR TO MONTH. */
  private @Nullable Node interval() {
    int sign = reader.peek(1).is("-") ? 1 : 0;
    Token amount = reader.peek(1 + sign);
    Token unit = reader.peek(2 + sign);
    boolean hasUnit =
        unit.type() == Token.Type.WORD && (FIELDS.contains(unit.value()) || unit.is("week"));
    boolean quoted = amount.type() == Token.Type.STRING;
    if (amount.isName() || amount.type() == Token.Type.SYMBOL || !(quoted || hasUnit)) {
      return null;
    }
    reader.seek(reader.position() + 2 + sign + (hasUnit ? 1 : 0));
    Node interval;
    if (!quoted) {
      interval = new Node.Calculate("*", duration("1 " + unit.value()), value(amount));
    } else if (hasUnit && reader.accept("to")) {
      interval = fields(amount.value(), unit.value(), reader.name());
    } else {
      interval = duration(hasUnit ? amount.value() + " " + unit.value() : amount.value());
    }
    return sign == 0 ? interval : new Node.Negate(interval);
  }

  /** Reads text like '1-6' or '-2 10:30', which has a number for each unit from one to another. */
  private Node fields(String text, String first, String last) {
    int from = FIELDS.indexOf(first);
    String[] numbers = text.strip().replaceFirst("^[-+]", "").split("[-: ]", -1);
    if (from < 0 || numbers.length != FIELDS.indexOf(last) - from + 1) {
      throw Failure.INVALID_DATETIME.because(
          "An interval from " + first + " to " + last + " needs one number for each unit.");
    }
    Node interval =
        duration(
            IntStream.range(0, numbers.length)
                .mapToObj(i -> numbers[i] + " " + FIELDS.get(from + i))
                .collect(joining(" ")));
    return text.strip().startsWith("-") ? new Node.Negate(interval) : interval;
  }

  private Node duration(String text) {
    return literal.apply(ValueText.parse(text, DataType.DURATION));
  }
}
