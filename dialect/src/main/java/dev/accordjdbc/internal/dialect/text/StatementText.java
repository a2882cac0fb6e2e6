package dev.accordjdbc.internal.dialect.text;

import java.util.List;

/**
 * One statement.
 *
 * @param text what its tokens' positions refer to, with JDBC escapes already replaced
 * @param tokens without comments, a closing semicolon or an end token
 */
public record StatementText(String text, List<Token> tokens) {
  public StatementText {
    tokens = List.copyOf(tokens);
  }

  /** The text of the tokens from one index up to another, exclusive, as it was written. */
  public String source(int from, int to) {
    return from >= to ? "" : text.substring(tokens.get(from).start(), tokens.get(to - 1).end());
  }

  public String source() {
    return source(0, tokens.size());
  }
}
