package dev.accordjdbc.internal.dialect.text;

import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.schema.TableName;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A position in a statement's tokens, for small hand-written parsers. */
public final class TokenReader {
  private final StatementText statement;
  private final List<Token> tokens;
  private int position;

  public TokenReader(StatementText statement) {
    this.statement = statement;
    tokens = statement.tokens();
  }

  public StatementText statement() {
    return statement;
  }

  public int position() {
    return position;
  }

  public void seek(int position) {
    this.position = position;
  }

  public boolean atEnd() {
    return position >= tokens.size();
  }

  public Token peek() {
    return peek(0);
  }

  public Token peek(int ahead) {
    if (position + ahead < tokens.size()) {
      return tokens.get(position + ahead);
    }
    int length = statement.text().length();
    return new Token(Token.Type.END, "", length, length);
  }

  public Token next() {
    if (atEnd()) {
      throw expected("more");
    }
    return tokens.get(position++);
  }

  /** Whether this keyword or symbol comes next. Asked of most tokens, it makes no array. */
  public boolean at(String word) {
    return !atEnd() && peek().is(word);
  }

  /** Whether these keywords or symbols come next, in this order. */
  public boolean at(String... words) {
    for (int i = 0; i < words.length; i++) {
      if (!peek(i).is(words[i])) {
        return false;
      }
    }
    return true;
  }

  public boolean accept(String word) {
    boolean found = at(word);
    position += found ? 1 : 0;
    return found;
  }

  /** Moves past these keywords or symbols if they all come next. */
  public boolean accept(String... words) {
    boolean found = at(words);
    position += found ? words.length : 0;
    return found;
  }

  public void expect(String... words) {
    if (!accept(words)) {
      throw expected(String.join(" ", words).toUpperCase(Locale.ROOT));
    }
  }

  public void expectEnd() {
    if (!atEnd()) {
      throw expected("the end of the statement");
    }
  }

  /** The next name: in lower case unless it is quoted. */
  public String name() {
    if (!peek().isName()) {
      throw expected("a name");
    }
    return next().value();
  }

  /** The next name with its keyspace, which is the given one unless the text names another. */
  public TableName tableName(@Nullable String keyspace) {
    String first = name();
    if (accept(".")) {
      return new TableName(first, name());
    }
    if (keyspace == null) {
      throw Failure.UNKNOWN_TABLE.because(
          "No keyspace is set for "
              + first
              + ". Name one in the URL, call setSchema, or write keyspace."
              + first
              + ".");
    }
    return new TableName(keyspace, first);
  }

  /** A syntax error at the current token. It quotes no string, since one may be a password. */
  public DbException expected(String what) {
    Token token = peek();
    String found =
        switch (token.type()) {
          case END -> "the end of the statement";
          case STRING -> "a string";
          default ->
              "\""
                  + statement
                      .text()
                      .substring(token.start(), Math.min(token.end(), token.start() + 60))
                  + "\"";
        };
    return Failure.SYNTAX.because(
        "Syntax error at position "
            + (token.start() + 1)
            + ": expected "
            + what
            + " but found "
            + found
            + ".");
  }
}
