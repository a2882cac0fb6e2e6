package dev.accordjdbc.internal.dialect.text;

import dev.accordjdbc.internal.dialect.Failure;
import java.util.List;

/** Turns the text of one statement into tokens. */
public final class Lexer {
  /** The most characters in one statement. */
  public static final int MAX_LENGTH = 16 * 1024 * 1024;

  /** The most tokens in one statement. */
  public static final int MAX_TOKENS = 1_000_000;

  /** The most brackets that may be open at once. */
  public static final int MAX_DEPTH = 100;

  private Lexer() {}

  /** The only statement of the text, which may end in a semicolon. */
  public static StatementText statement(String text) {
    List<StatementText> statements = Script.split(text);
    if (statements.size() != 1) {
      throw Failure.SYNTAX.because("Expected one statement but found " + statements.size() + ".");
    }
    return statements.get(0);
  }
}
