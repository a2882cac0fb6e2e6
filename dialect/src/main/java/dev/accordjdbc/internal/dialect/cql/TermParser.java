package dev.accordjdbc.internal.dialect.cql;

import dev.accordjdbc.internal.dialect.text.Token;
import dev.accordjdbc.internal.dialect.text.TokenReader;
import dev.accordjdbc.internal.dialect.type.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads terms. What it does not understand it skips, for the server to judge. */
final class TermParser {
  private static final Set<String> ENDS =
      Set.of(
          ",",
          ":",
          ";",
          ")",
          "]",
          "}",
          "where",
          "and",
          "if",
          "using",
          "order",
          "group",
          "limit",
          "per",
          "allow",
          "default",
          "insert",
          "update",
          "delete",
          "apply",
          "or",
          "for",
          "returning");
  private static final Set<String> CONSTANT_WORDS = Set.of("true", "false", "nan", "infinity");
  private static final Map<String, Kind> GENERATORS =
      Map.of(
          "uuid",
          Kind.UUID,
          "now",
          Kind.TIMEUUID,
          "currenttimeuuid",
          Kind.TIMEUUID,
          "currenttimestamp",
          Kind.TIMESTAMP,
          "currentdate",
          Kind.DATE,
          "currenttime",
          Kind.TIME);
  private static final Map<String, Kind> CONVERTERS =
      Map.of(
          "totimestamp",
          Kind.TIMESTAMP,
          "dateof",
          Kind.TIMESTAMP,
          "todate",
          Kind.DATE,
          "tounixtimestamp",
          Kind.BIGINT,
          "unixtimestampof",
          Kind.BIGINT);

  private final TokenReader in;
  private final Markers markers;

  TermParser(TokenReader in, Markers markers) {
    this.in = in;
    this.markers = markers;
  }

  /** Everything up to the next comma, closing bracket or clause. */
  Term term() {
    int start = in.position();
    Term term = operand();
    while (!atTermEnd()) {
      Brackets.skip(in);
      term = new Term.Opaque();
    }
    if (in.position() == start) {
      throw in.expected("a value");
    }
    return term;
  }

  boolean atTermEnd() {
    return in.atEnd() || in.peek().isOneOf(ENDS);
  }

  /** One value without the operators that may follow. If it is opaque, it may be partly read. */
  Term operand() {
    if (in.accept("null")) {
      return new Term.Null();
    }
    if (Markers.isMarker(in.peek())) {
      return new Term.Marker(markers.parameterOf(in.next()));
    }
    if (in.accept("{")) {
      return braces();
    }
    if (in.at("[") || in.at("(")) {
      String bracket = in.next().value();
      return new Term.Items(bracket, items(new ArrayList<>(), bracket.equals("[") ? "]" : ")"));
    }
    if (in.peek().type() == Token.Type.WORD && in.peek(1).is("(")) {
      return Objects.requireNonNullElse(generated(in), new Term.Opaque());
    }
    return constant();
  }

  private Term constant() {
    if (Words.isTypedLiteral(in.peek(), in.peek(1))) {
      in.next();
    }
    String sign = in.accept("-") ? "-" : "";
    Token token = in.peek();
    boolean constant =
        switch (token.type()) {
          case NUMBER, DURATION -> true;
          case STRING, BYTES, UUID -> sign.isEmpty();
          default -> token.isOneOf(CONSTANT_WORDS);
        };
    return constant ? new Term.Constant(token.type(), sign + in.next().value()) : new Term.Opaque();
  }

  static boolean atGenerated(TokenReader in) {
    int start = in.position();
    boolean found = generated(in) != null;
    in.seek(start);
    return found;
  }

  /** Reads a call that gives a fresh uuid or the present moment, if one comes next. */
  private static @Nullable Term generated(TokenReader in) {
    String name = Words.functionName(in.peek());
    Kind generated = GENERATORS.get(name);
    if (generated != null && in.accept(in.peek().value(), "(", ")")) {
      return new Term.Generated(generated);
    }
    Kind converted = CONVERTERS.get(name);
    if (converted != null && in.accept(in.peek().value(), "(", "now", "(", ")", ")")) {
      return new Term.Generated(converted);
    }
    return null;
  }

  private List<Term> items(List<Term> items, String close) {
    while (!in.accept(close)) {
      if (!items.isEmpty() && !in.accept(",")) {
        throw in.expected("a comma or " + close);
      }
      items.add(term());
    }
    return List.copyOf(items);
  }

  private Term braces() {
    if (in.accept("}")) {
      return new Term.Items("{", List.of());
    }
    List<Term> keys = new ArrayList<>(List.of(key()));
    if (!in.at(":")) {
      return new Term.Items("{", items(keys, "}"));
    }
    List<Term> values = new ArrayList<>();
    while (true) {
      in.expect(":");
      values.add(term());
      if (!in.accept(",")) {
        in.expect("}");
        return new Term.Entries(List.copyOf(keys), List.copyOf(values));
      }
      keys.add(key());
    }
  }

  private Term key() {
    if (in.peek().isName() && !in.at("null") && in.peek(1).is(":")) {
      return new Term.Constant(Token.Type.WORD, in.next().value());
    }
    return term();
  }
}
