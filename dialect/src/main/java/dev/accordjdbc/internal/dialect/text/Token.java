package dev.accordjdbc.internal.dialect.text;

import java.util.Set;

/**
 * A token of SQL or CQL.
 *
 * @param value a word in lower case; a string or quoted name without its quotes; a named marker's
 *     name; otherwise the text itself
 * @param start where it starts in the text
 * @param end where it ends, exclusive
 */
public record Token(Type type, String value, int start, int end) {
  /** What a token is. Keywords are words: none is reserved here. */
  public enum Type {
    WORD,
    QUOTED_NAME,
    STRING,
    NUMBER,
    /** Bytes as CQL's 0x01 or SQL's X'01'. The value is the hex digits. */
    BYTES,
    /** A uuid without quotes. */
    UUID,
    /** A CQL duration without quotes, such as 1h30m. */
    DURATION,
    MARKER,
    NAMED_MARKER,
    SYMBOL,
    END
  }

  /** Whether it is this keyword, given in lower case, or this symbol. */
  public boolean is(String wordOrSymbol) {
    return (type == Type.WORD || type == Type.SYMBOL) && value.equals(wordOrSymbol);
  }

  public boolean isOneOf(Set<String> wordsOrSymbols) {
    return (type == Type.WORD || type == Type.SYMBOL) && wordsOrSymbols.contains(value);
  }

  public boolean isName() {
    return type == Type.WORD || type == Type.QUOTED_NAME;
  }
}
