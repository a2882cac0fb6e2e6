package dev.accordjdbc.internal.dialect.cql;

import dev.accordjdbc.internal.dialect.text.StatementText;

/** A statement's text with some runs of tokens replaced, from left to right. */
final class TextEdits {
  private final StatementText statement;
  private final StringBuilder out = new StringBuilder();
  private int copied;

  TextEdits(StatementText statement) {
    this.statement = statement;
    copied = statement.tokens().get(0).start();
  }

  /** Replaces the tokens from one index up to another, exclusive. */
  void replace(int from, int to, String replacement) {
    out.append(statement.text(), copied, statement.tokens().get(from).start());
    if (!out.isEmpty() && Character.isLetterOrDigit(out.charAt(out.length() - 1))) {
      out.append(' ');
    }
    out.append(replacement);
    copied = statement.tokens().get(to - 1).end();
    if (copied < statement.text().length()
        && Character.isLetterOrDigit(statement.text().charAt(copied))) {
      out.append(' ');
    }
  }

  String result() {
    return out + statement.text().substring(copied);
  }
}
