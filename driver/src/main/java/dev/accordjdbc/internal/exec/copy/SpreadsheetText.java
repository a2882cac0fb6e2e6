package dev.accordjdbc.internal.exec.copy;

import java.util.regex.Pattern;

/**
 * Puts an apostrophe before text that a spreadsheet would run as a formula or turn into a number,
 * date or truth value, and takes it off again.
 */
final class SpreadsheetText {
  /** Such text after any number of apostrophes, so that adding one can always be undone. */
  private static final Pattern AT_RISK =
      Pattern.compile(
          "'*+(?:[\\t\\r].*|\\s*+(?:[=+\\-@\\uFF1D\\uFF0B\\uFF0D\\uFF20].*|[$(.]?+\\d[\\d\\s.,:/e%)+-]*+|(?:true|false)\\s*+))",
          Pattern.DOTALL | Pattern.CASE_INSENSITIVE);

  private SpreadsheetText() {}

  static String protect(String text) {
    return AT_RISK.matcher(text).matches() ? "'" + text : text;
  }

  static String restore(String text) {
    return text.startsWith("'") && AT_RISK.matcher(text).matches() ? text.substring(1) : text;
  }
}
