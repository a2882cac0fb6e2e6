package dev.accordjdbc.internal.dialect.text;

import dev.accordjdbc.internal.dialect.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Replaces JDBC's escapes in braces with plain SQL, and leaves CQL's literals in braces alone. */
final class JdbcEscapes {
  private static final Map<String, String> LITERALS =
      Map.of("d", "DATE", "t", "TIME", "ts", "TIMESTAMP", "escape", "ESCAPE");
  private static final Map<String, String> FUNCTIONS =
      Map.of(
          "ucase",
          "upper",
          "lcase",
          "lower",
          "ifnull",
          "coalesce",
          "log",
          "ln",
          "truncate",
          "trunc");
  private static final Map<String, String> KEYWORD_FUNCTIONS =
      Map.of(
          "curdate",
          "CURRENT_DATE",
          "current_date",
          "CURRENT_DATE",
          "curtime",
          "CURRENT_TIME",
          "current_time",
          "CURRENT_TIME",
          "now",
          "CURRENT_TIMESTAMP",
          "current_timestamp",
          "CURRENT_TIMESTAMP",
          "user",
          "CURRENT_USER");
  private static final Map<String, String> TYPES =
      Map.of(
          "longvarchar",
          "varchar",
          "longnvarchar",
          "varchar",
          "longvarbinary",
          "varbinary",
          "bit",
          "boolean",
          "float",
          "double");

  private final TokenReader in;
  private final String text;
  private final StringBuilder out = new StringBuilder();
  private int copied;

  private JdbcEscapes(StatementText statement) {
    in = new TokenReader(statement);
    text = statement.text();
  }

  static StatementText replace(StatementText statement) {
    if (statement.text().indexOf('{') < 0) {
      return statement;
    }
    JdbcEscapes escapes = new JdbcEscapes(statement);
    while (!escapes.in.atEnd()) {
      escapes.step();
    }
    if (escapes.copied == 0) {
      return statement;
    }
    String replaced =
        escapes.out.append(escapes.text, escapes.copied, escapes.text.length()).toString().strip();
    List<Token> tokens = new ArrayList<>();
    Tokenizer tokenizer = new Tokenizer(replaced);
    for (Token token = tokenizer.next(); token.type() != Token.Type.END; token = tokenizer.next()) {
      tokens.add(token);
    }
    return new StatementText(replaced, tokens);
  }

  /** Moves past one token, or one pair of brackets with all that is inside. */
  private void step() {
    if (in.accept("(")) {
      stepUntil(")");
      in.expect(")");
    } else if (!in.at("{")) {
      in.next();
    } else if (escape()) {
      stepUntil("}");
      require("}");
      put(1, "");
    } else {
      in.next();
      stepUntil("}");
      in.expect("}");
    }
  }

  private void stepUntil(String symbol) {
    while (!in.atEnd() && !in.at(symbol)) {
      step();
    }
  }

  /** Replaces the start of an escape, if this brace opens one. */
  private boolean escape() {
    Token keyword = in.peek(1);
    Token after = in.peek(2);
    if (keyword.type() == Token.Type.MARKER && after.is("=") && in.peek(3).is("call")) {
      throw Failure.NOT_SUPPORTED.because(
          "Cassandra has no stored procedures. Call a function with SELECT.");
    }
    if (keyword.type() != Token.Type.WORD) {
      return false;
    }
    if (after.type() == Token.Type.STRING && LITERALS.containsKey(keyword.value())) {
      put(2, LITERALS.get(keyword.value()));
    } else if (keyword.is("fn") && after.isName()) {
      put(2, "");
      function();
    } else if (keyword.is("oj") && (after.isName() || after.is("("))) {
      put(2, "");
    } else if (keyword.is("call") && after.isName()) {
      put(1, "");
    } else if (keyword.is("limit")
        && (after.type() == Token.Type.NUMBER || after.type() == Token.Type.MARKER)) {
      put(1, "");
    } else {
      return false;
    }
    return true;
  }

  private void function() {
    String name = in.peek().value();
    if (KEYWORD_FUNCTIONS.containsKey(name) && in.peek(1).is("(") && in.peek(2).is(")")) {
      put(3, KEYWORD_FUNCTIONS.get(name));
    } else if (FUNCTIONS.containsKey(name)) {
      put(1, FUNCTIONS.get(name));
    } else if (in.at("length", "(")) {
      // JDBC's LENGTH leaves out trailing blanks.
      put(2, "length(rtrim(");
      stepUntil(")");
      require(")");
      put(1, "))");
    } else if (in.at("convert", "(")) {
      put(2, "CAST(");
      stepUntil(",");
      require(",");
      put(1, "AS");
      String type = in.peek().value().replaceFirst("^sql_", "");
      requireWord("a type");
      put(1, TYPES.getOrDefault(type, type));
    } else if (in.at("timestampadd", "(") || in.at("timestampdiff", "(")) {
      in.seek(in.position() + 2);
      requireWord("an interval such as SQL_TSI_DAY");
      put(1, in.peek().value().replaceFirst("^sql_tsi_", "").replace("frac_second", "nanosecond"));
    }
  }

  private void require(String symbol) {
    if (!in.at(symbol)) {
      throw in.expected(symbol);
    }
  }

  private void requireWord(String what) {
    if (in.peek().type() != Token.Type.WORD) {
      throw in.expected(what);
    }
  }

  /** Puts text in place of the next tokens. */
  private void put(int tokens, String replacement) {
    out.append(text, copied, in.peek().start()).append(' ').append(replacement).append(' ');
    copied = in.peek(tokens - 1).end();
    in.seek(in.position() + tokens);
  }
}
