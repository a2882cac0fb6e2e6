package dev.accordjdbc.internal.dialect.cql;

import dev.accordjdbc.internal.dialect.text.Token;
import java.util.Set;

/** Questions about single tokens. */
final class Words {
  static final Set<String> COMPARISONS = Set.of("=", "!=", "<>", "<", "<=", ">", ">=");
  private static final Set<String> LITERAL_TYPES = Set.of("date", "time", "timestamp");

  private Words() {}

  /** SQL's UPSERT means what CQL's INSERT does, so it takes the same values and clauses. */
  static boolean isInsert(Token token) {
    return token.is("insert") || token.is("upsert");
  }

  /** Whether the tokens are like DATE '2024-01-31', which JDBC's escapes become. */
  static boolean isTypedLiteral(Token first, Token second) {
    return second.type() == Token.Type.STRING && first.isOneOf(LITERAL_TYPES);
  }

  /** Cassandra 5 added snake-case names for its functions, and keeps the older ones. */
  static String functionName(Token token) {
    return token.value().replace("_", "");
  }
}
