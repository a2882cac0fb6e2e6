package dev.accordjdbc.internal.dialect.type;

import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import java.util.function.Supplier;

/** A position in the text of a value or a type. */
final class TextCursor {
  private final String text;
  private final Failure failure;
  private final Supplier<String> subject;
  private int position;

  /** The subject says what the text should be, such as "a type". */
  TextCursor(String text, Failure failure, Supplier<String> subject) {
    this.text = text;
    this.failure = failure;
    this.subject = subject;
  }

  boolean at(char symbol) {
    skipSpace();
    return position < text.length() && text.charAt(position) == symbol;
  }

  boolean accept(char symbol) {
    boolean found = at(symbol);
    position += found ? 1 : 0;
    return found;
  }

  void expect(char symbol) {
    if (!accept(symbol)) {
      throw expected(String.valueOf(symbol));
    }
  }

  void expectEnd() {
    skipSpace();
    if (position < text.length()) {
      throw expected("the end");
    }
  }

  /** Moves past this word, in any letter case, if the whole of it comes next. */
  boolean acceptWord(String word) {
    skipSpace();
    int end = position + word.length();
    boolean found =
        text.regionMatches(true, position, word, 0, word.length())
            && (end == text.length() || !Character.isJavaIdentifierPart(text.charAt(end)));
    position = found ? end : position;
    return found;
  }

  /** The text between two of these quotes, in which a doubled quote stands for one. */
  String quoted(char quote) {
    expect(quote);
    StringBuilder content = new StringBuilder();
    while (true) {
      int end = text.indexOf(quote, position);
      if (end < 0) {
        throw expected("a closing " + quote);
      }
      content.append(text, position, end);
      position = end + 1;
      if (position == text.length() || text.charAt(position) != quote) {
        return content.toString();
      }
      content.append(text.charAt(position++));
    }
  }

  /** The text up to the next of these characters, without space around it. Never empty. */
  String until(String delimiters, String what) {
    skipSpace();
    int start = position;
    while (position < text.length() && delimiters.indexOf(text.charAt(position)) < 0) {
      position++;
    }
    if (position == start) {
      throw expected(what);
    }
    return text.substring(start, position).strip();
  }

  DbException expected(String what) {
    return failure.because(
        ValueText.quoted(text)
            + " is not "
            + subject.get()
            + ": expected "
            + what
            + " at position "
            + (position + 1)
            + ".");
  }

  private void skipSpace() {
    while (position < text.length() && Character.isWhitespace(text.charAt(position))) {
      position++;
    }
  }
}
