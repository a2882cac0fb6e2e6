package dev.accordjdbc.internal.adapter;

import dev.accordjdbc.internal.dialect.text.StatementText;
import dev.accordjdbc.internal.dialect.text.Token;
import java.util.List;
import java.util.Set;

/** Tells the migration tools which statements can share a transaction. */
public final class MigrationStatements {
  private static final Set<String> DATA_VERBS =
      Set.of("insert", "upsert", "update", "delete", "merge", "select", "with");

  private MigrationStatements() {}

  /** False for DDL, for transaction control, and for CQL that runs only in auto-commit. */
  public static boolean fitsTransaction(StatementText statement) {
    List<Token> tokens = statement.tokens();
    Token verb = tokens.get(0);
    if (verb.type() != Token.Type.WORD || !DATA_VERBS.contains(verb.value())) {
      return false;
    }
    for (int i = 1; i < tokens.size(); i++) {
      if (tokens.get(i - 1).is("using")
          && (tokens.get(i).is("ttl") || tokens.get(i).is("timestamp"))) {
        return false;
      }
    }
    return true;
  }
}
