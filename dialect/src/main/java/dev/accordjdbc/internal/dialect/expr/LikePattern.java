package dev.accordjdbc.internal.dialect.expr;

import dev.accordjdbc.internal.dialect.Failure;

/** Matches LIKE patterns without a regular expression, which could take exponential time. */
public final class LikePattern {
  private static final int NO_ESCAPE = -1;

  private LikePattern() {}

  /**
   * Whether the whole text matches.
   *
   * @param escape one character, or empty for none
   */
  public static boolean matches(String text, String pattern, String escape, boolean ignoreCase) {
    int escaper = escaper(escape, pattern);
    int t = 0;
    int p = 0;
    // Where to go on from if what follows the last % fails to match.
    int retryPattern = -1;
    int retryText = 0;
    while (t < text.length()) {
      int symbol = p < pattern.length() ? pattern.codePointAt(p) : -2;
      if (symbol == '%' && symbol != escaper) {
        retryPattern = ++p;
        retryText = t;
        continue;
      }
      boolean escaped = symbol == escaper || (symbol == '%' && escaper == '%');
      int at = escaped ? p + Character.charCount(symbol) : p;
      int wanted = escaped ? pattern.codePointAt(at) : symbol;
      int found = text.codePointAt(t);
      if (wanted == found
          || (wanted == '_' && !escaped)
          || (ignoreCase && wanted >= 0 && fold(wanted) == fold(found))) {
        p = at + Character.charCount(wanted);
        t += Character.charCount(found);
      } else if (retryPattern < 0) {
        return false;
      } else {
        retryText += Character.charCount(text.codePointAt(retryText));
        t = retryText;
        p = retryPattern;
      }
    }
    while (p < pattern.length() && pattern.charAt(p) == '%' && escaper != '%') {
      p++;
    }
    return p == pattern.length();
  }

  private static int fold(int character) {
    return Character.toLowerCase(Character.toUpperCase(character));
  }

  private static int escaper(String escape, String pattern) {
    if (escape.isEmpty()) {
      return NO_ESCAPE;
    }
    if (escape.codePointCount(0, escape.length()) > 1) {
      throw Failure.INVALID_ARGUMENT.because("The ESCAPE of LIKE must be one character.");
    }
    int trailing = 0;
    while (pattern.startsWith(escape, pattern.length() - (trailing + 1) * escape.length())) {
      trailing++;
    }
    if (trailing % 2 == 1) {
      throw Failure.INVALID_ARGUMENT.because(
          "A LIKE pattern may not end with its escape character.");
    }
    return escape.codePointAt(0);
  }
}
