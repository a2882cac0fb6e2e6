package dev.accordjdbc.internal.dialect;

/** Quotes names and strings, so that text never becomes CQL. */
public final class CqlText {
  private CqlText() {}

  /** Always quoted: which words are reserved differs between server versions. */
  public static String name(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  public static String string(String text) {
    return '\'' + text.replace("'", "''") + '\'';
  }
}
