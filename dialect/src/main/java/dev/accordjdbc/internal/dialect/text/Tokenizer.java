package dev.accordjdbc.internal.dialect.text;

import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the tokens of SQL and CQL from text, one at a time. */
final class Tokenizer {
  private static final Pattern UUID_LITERAL =
      Pattern.compile("\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
  private static final Pattern HEX = Pattern.compile("0[xX]\\p{XDigit}*+");
  private static final Pattern DURATION =
      Pattern.compile("(?i)(?:\\d++(?:mo|ms|us|µs|ns|[ywdhms])){1,10}");
  private static final Pattern ISO_DURATION =
      Pattern.compile(
          "P(?:\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d|(?:\\d++[YMWD]){0,3}T(?:\\d++[HMS]){1,3}|(?:\\d++[YMWD]){1,3})");
  private static final List<String> LONG_SYMBOLS =
      List.of("<=", ">=", "<>", "!=", "||", "::", "+=", "-=", "..");
  private static final String SYMBOLS = "()[]{},;.:+-*/%=<>!&|^~@#";

  private static final List<String> SHORT_SYMBOLS =
      SYMBOLS.chars().mapToObj(Character::toString).toList();

  private final String text;
  private final StringBuilder openBrackets = new StringBuilder();
  private int position;
  private @Nullable Token previous;

  Tokenizer(String text) {
    this.text = text;
  }

  /** The next token, or an end token. */
  Token next() {
    skipBlanks();
    previous = position == text.length() ? token(Token.Type.END, "", position) : read();
    return previous;
  }

  DbException error(int at, String problem) {
    long line = 1 + text.chars().limit(at).filter(c -> c == '\n').count();
    int column = at - text.lastIndexOf('\n', at - 1);
    return Failure.SYNTAX.because(
        "Syntax error at line " + line + ", column " + column + ": " + problem + ".");
  }

  private void skipBlanks() {
    while (position < text.length()) {
      char c = text.charAt(position);
      if (isBlank(c)) {
        position++;
      } else if ((c == '-' || c == '/') && at(position + 1) == c) {
        while (position < text.length() && at(position) != '\n' && at(position) != '\r') {
          position++;
        }
      } else if (c == '/' && at(position + 1) == '*') {
        position = find("*/", position + 2, "comment") + 2;
      } else {
        return;
      }
    }
  }

  /** Editors and web pages leave byte order marks, no-break spaces and zero-width spaces behind. */
  private static boolean isBlank(char c) {
    return Character.isWhitespace(c)
        || (c > 127 && (Character.isSpaceChar(c) || c == '\uFEFF' || c == '\u200B'));
  }

  private Token read() {
    char c = text.charAt(position);
    int uuidEnd = at(position + 8) == '-' ? match(UUID_LITERAL) : -1;
    if (uuidEnd > 0) {
      return verbatim(Token.Type.UUID, uuidEnd);
    }
    if (isDigit(c) || (c == '.' && isDigit(at(position + 1)))) {
      return number();
    }
    if (c == '_' || Character.isLetter(text.codePointAt(position))) {
      return word(c);
    }
    if (c == '$' && at(position + 1) == '$') {
      int close = find("$$", position + 2, "$$ string");
      return token(Token.Type.STRING, text.substring(position + 2, close), close + 2);
    }
    return switch (c) {
      case '\'' -> quoted(Token.Type.STRING, position);
      case '"' -> quoted(Token.Type.QUOTED_NAME, position);
      case '?' -> verbatim(Token.Type.MARKER, position + 1);
      case ':' -> colon();
      default -> symbol(c);
    };
  }

  private Token word(char first) {
    if (at(position + 1) == '\'' && (first == 'n' || first == 'N')) {
      return quoted(Token.Type.STRING, position + 1);
    }
    if (at(position + 1) == '\'' && (first == 'x' || first == 'X')) {
      return bytes(quoted(Token.Type.BYTES, position + 1));
    }
    int durationEnd = first == 'P' ? match(ISO_DURATION) : -1;
    return durationEnd > 0
        ? verbatim(Token.Type.DURATION, durationEnd)
        : folded(Token.Type.WORD, position);
  }

  private Token folded(Token.Type type, int from) {
    int end = from;
    while (isWordPart(end)) {
      end += Character.charCount(text.codePointAt(end));
    }
    return token(type, text.substring(from, end).toLowerCase(Locale.ROOT), end);
  }

  private Token number() {
    int end = digits(position);
    if (at(end) == '.' && at(end + 1) != '.') {
      end = digits(end + 1);
    }
    if (at(end) == 'e' || at(end) == 'E') {
      int exponent = at(end + 1) == '+' || at(end + 1) == '-' ? end + 2 : end + 1;
      end = isDigit(at(exponent)) ? digits(exponent) : end;
    }
    if (!isWordPart(end)) {
      return verbatim(Token.Type.NUMBER, end);
    }
    end = match(HEX);
    if (end > 0) {
      return bytes(token(Token.Type.BYTES, text.substring(position + 2, end), end));
    }
    end = match(DURATION);
    if (end > 0) {
      return verbatim(Token.Type.DURATION, end);
    }
    throw error(position, "letters follow a number. Put a space between them, or quote the name");
  }

  private Token bytes(Token token) {
    if (token.value().length() % 2 != 0 || !token.value().chars().allMatch(HexFormat::isHexDigit)) {
      throw error(token.start(), "a binary literal needs two hex digits for each byte");
    }
    return token;
  }

  private Token quoted(Token.Type type, int open) {
    String quote = at(open) == '"' ? "\"" : "'";
    String what = quote.equals("\"") ? "quoted name" : "string";
    int close = find(quote, open + 1, what);
    while (at(close + 1) == at(open)) {
      close = find(quote, close + 2, what);
    }
    if (close == open + 1 && quote.equals("\"")) {
      throw error(open, "a quoted name is empty. Strings take single quotes");
    }
    String value = text.substring(open + 1, close);
    return token(
        type, value.contains(quote) ? value.replace(quote + quote, quote) : value, close + 1);
  }

  /** Inside braces a colon that follows a key separates it from its value, as in {a:true}. */
  private Token colon() {
    if (innermostBracket() == '{' && previous != null && endsValue(previous)) {
      return verbatim(Token.Type.SYMBOL, position + 1);
    }
    char next = at(position + 1);
    if (next == '"') {
      return quoted(Token.Type.NAMED_MARKER, position + 1);
    }
    return next == '_' || Character.isLetter(next)
        ? folded(Token.Type.NAMED_MARKER, position + 1)
        : symbol(':');
  }

  private static boolean endsValue(Token token) {
    return token.type() != Token.Type.SYMBOL || token.is(")") || token.is("]") || token.is("}");
  }

  private Token symbol(char c) {
    if (SYMBOLS.indexOf(c) < 0) {
      throw error(position, unexpected(text.codePointAt(position)));
    }
    if (c == '(' || c == '[' || c == '{') {
      if (openBrackets.append(c).length() > Lexer.MAX_DEPTH) {
        throw Failure.LIMIT.because("Brackets may be nested at most " + Lexer.MAX_DEPTH + " deep.");
      }
    } else if (c == ')' || c == ']' || c == '}') {
      if ("([{".indexOf(innermostBracket()) != ")]}".indexOf(c)) {
        throw error(position, "this " + c + " closes no matching bracket");
      }
      openBrackets.setLength(openBrackets.length() - 1);
    }
    for (String symbol : LONG_SYMBOLS) {
      if (symbol.charAt(0) == c && symbol.charAt(1) == at(position + 1)) {
        return token(Token.Type.SYMBOL, symbol, position + 2);
      }
    }
    return token(Token.Type.SYMBOL, SHORT_SYMBOLS.get(SYMBOLS.indexOf(c)), position + 1);
  }

  private static String unexpected(int character) {
    String hint =
        switch (character) {
          case '`' -> ". Names take double quotes";
          case '‘', '’', '“', '”' -> ", a typographic quote. Use ' for strings and \" for names";
          case 0, 0xFFFD -> ". The text was probably read in the wrong encoding";
          default -> "";
        };
    String shown =
        character > ' ' && character < 127
            ? "\"" + (char) character + "\""
            : String.format(Locale.ROOT, "U+%04X", character);
    return "unexpected character " + shown + hint;
  }

  private char innermostBracket() {
    return openBrackets.isEmpty() ? ' ' : openBrackets.charAt(openBrackets.length() - 1);
  }

  /** Where the pattern ends if it matches a whole token here, or else -1. */
  private int match(Pattern pattern) {
    Matcher matcher = pattern.matcher(text).region(position, text.length());
    return matcher.lookingAt() && !isWordPart(matcher.end()) ? matcher.end() : -1;
  }

  private int find(String closing, int from, String what) {
    int found = text.indexOf(closing, from);
    if (found < 0) {
      throw error(position, "this " + what + " is never closed");
    }
    return found;
  }

  private int digits(int from) {
    int end = from;
    while (isDigit(at(end))) {
      end++;
    }
    return end;
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  private boolean isWordPart(int index) {
    if (index >= text.length()) {
      return false;
    }
    int c = text.codePointAt(index);
    return c == '_'
        || (c == '$' && at(index + 1) != '$')
        || Character.isLetterOrDigit(c)
        || (c > 127 && isCombining(c));
  }

  private static boolean isCombining(int c) {
    int type = Character.getType(c);
    return type == Character.NON_SPACING_MARK || type == Character.COMBINING_SPACING_MARK;
  }

  private char at(int index) {
    return index < text.length() ? text.charAt(index) : 0;
  }

  private Token verbatim(Token.Type type, int end) {
    return token(type, text.substring(position, end), end);
  }

  private Token token(Token.Type type, String value, int end) {
    Token token = new Token(type, value, position, end);
    position = end;
    return token;
  }
}
