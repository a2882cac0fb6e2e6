package dev.accordjdbc.internal.dialect.ddl;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.text.Token;
import dev.accordjdbc.internal.dialect.text.TokenReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Small pieces of syntax that several statements share. */
final class Clauses {
  private Clauses() {}

  /** A list of names in brackets. */
  static List<String> names(TokenReader reader) {
    reader.expect("(");
    List<String> names = commaSeparated(reader, () -> keyColumn(reader));
    reader.expect(")");
    return distinct(names);
  }

  /** A column of a key or index. Its direction changes no result, so it is passed over. */
  static String keyColumn(TokenReader reader) {
    String name = reader.name();
    if (reader.at("(")) {
      throw Failure.NOT_SUPPORTED.because(
          "A key or index takes plain columns, not "
              + name
              + "(...). Store the value in a column of its own.");
    }
    acceptAny(reader, "asc", "desc");
    if (reader.accept("nulls") && !acceptAny(reader, "first", "last")) {
      throw reader.expected("FIRST or LAST");
    }
    return name;
  }

  static List<String> distinct(List<String> names) {
    Set<String> seen = new HashSet<>();
    for (String name : names) {
      if (!seen.add(name)) {
        throw Failure.SYNTAX.because("The column " + name + " is named twice.");
      }
    }
    return List.copyOf(names);
  }

  static <T> List<T> commaSeparated(TokenReader reader, Supplier<T> item) {
    List<T> items = new ArrayList<>();
    do {
      items.add(item.get());
    } while (reader.accept(","));
    return items;
  }

  static boolean acceptAny(TokenReader reader, String... words) {
    return Arrays.stream(words).anyMatch(reader::accept);
  }

  static boolean atAny(TokenReader reader, String... words) {
    return Arrays.stream(words).anyMatch(reader::at);
  }

  /** Reads an optional CASCADE or RESTRICT. */
  static boolean cascade(TokenReader reader) {
    return !reader.accept("restrict")
        && (reader.accept("cascade", "constraints") || reader.accept("cascade"));
  }

  static String string(TokenReader reader) {
    if (reader.peek().type() != Token.Type.STRING) {
      throw reader.expected("a string");
    }
    return reader.next().value();
  }

  /**
   * The text of at least one token, up to a comma, a closing bracket or the given end, none of
   * which counts inside brackets or CASE.
   */
  static String upTo(TokenReader reader, String what, Predicate<TokenReader> end) {
    int start = reader.position();
    int depth = 0;
    int cases = 0;
    while (!reader.atEnd()) {
      boolean ends = cases == 0 && reader.position() > start && end.test(reader);
      if (depth == 0 && (ends || atAny(reader, ",", ")"))) {
        break;
      }
      depth += atAny(reader, "(", "[", "{") ? 1 : atAny(reader, ")", "]", "}") ? -1 : 0;
      cases += reader.at("case") ? 1 : cases > 0 && reader.at("end") ? -1 : 0;
      reader.next();
    }
    if (reader.position() == start) {
      throw reader.expected(what);
    }
    return reader.statement().source(start, reader.position());
  }

  /** The text between a pair of brackets. */
  static String bracketed(TokenReader reader) {
    reader.expect("(");
    int start = reader.position();
    if (reader.at(")")) {
      throw reader.expected("a condition");
    }
    for (int depth = 0; depth > 0 || !reader.at(")"); reader.next()) {
      depth += reader.at("(") ? 1 : reader.at(")") ? -1 : 0;
    }
    String text = reader.statement().source(start, reader.position());
    reader.expect(")");
    return text;
  }

  /** The rest of the statement, as it was written. */
  static String rest(TokenReader reader) {
    int start = reader.position();
    reader.seek(reader.statement().tokens().size());
    return reader.statement().source(start, reader.position());
  }
}
