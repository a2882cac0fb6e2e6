package dev.accordjdbc.internal.dialect.cql;

import dev.accordjdbc.internal.dialect.CqlText;
import dev.accordjdbc.internal.dialect.text.Lexer;
import dev.accordjdbc.internal.dialect.text.StatementText;
import dev.accordjdbc.internal.dialect.text.TokenReader;
import org.jspecify.annotations.Nullable;

/** Rewrites a CQL query as SQL, which can see a transaction's pending writes and be checked. */
public final class SqlTwin {
  private SqlTwin() {}

  /**
   * The query in SQL, or null if it uses more of CQL than CONTAINS, elements in WHERE and ALLOW
   * FILTERING.
   */
  public static @Nullable StatementText of(StatementText query) {
    TokenReader in = new TokenReader(query);
    if (!in.accept("select")) {
      return null;
    }
    TextEdits edits = new TextEdits(query);
    TermParser terms = new TermParser(in, new Markers(query));
    while (!in.atEnd()) {
      int start = in.position();
      if (in.accept("allow", "filtering")) {
        edits.replace(start, in.position(), "");
      } else if ((in.peek(-1).is("where") || in.peek(-1).is("and")) && in.peek().isName()) {
        relation(in, terms, edits);
      } else {
        in.next();
      }
    }
    StatementText sql = Lexer.statement(edits.result());
    return CqlSyntax.clauseOf(sql) == null ? sql : null;
  }

  private static void relation(TokenReader in, TermParser terms, TextEdits edits) {
    int start = in.position();
    String column = CqlText.name(in.name());
    String sql;
    if (in.accept("[")) {
      sql = call("subscript", column, in, terms);
      in.expect("]");
    } else if (in.accept("contains", "key")) {
      sql = call("subscript", column, in, terms) + " IS NOT NULL";
    } else if (in.accept("contains")) {
      sql = call("array_contains", column, in, terms);
    } else {
      return;
    }
    edits.replace(start, in.position(), sql);
  }

  private static String call(String function, String column, TokenReader in, TermParser terms) {
    int start = in.position();
    terms.term();
    return function + "(" + column + ", " + in.statement().source(start, in.position()) + ")";
  }
}
