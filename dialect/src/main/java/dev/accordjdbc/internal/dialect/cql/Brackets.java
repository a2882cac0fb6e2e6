package dev.accordjdbc.internal.dialect.cql;

import dev.accordjdbc.internal.dialect.text.Token;
import dev.accordjdbc.internal.dialect.text.TokenReader;

/** Moves over tokens without looking inside brackets. */
final class Brackets {
  private Brackets() {}

  /** Moves past one token, or one pair of brackets with all that is inside. */
  static void skip(TokenReader in) {
    int depth = 0;
    do {
      depth += depthChange(in.next());
    } while (depth > 0);
  }

  static int depthChange(Token token) {
    if (token.type() != Token.Type.SYMBOL) {
      return 0;
    }
    return switch (token.value()) {
      case "(", "[", "{" -> 1;
      case ")", "]", "}" -> -1;
      default -> 0;
    };
  }
}
