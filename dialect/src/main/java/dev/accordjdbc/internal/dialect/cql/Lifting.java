package dev.accordjdbc.internal.dialect.cql;

import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.text.Lexer;
import dev.accordjdbc.internal.dialect.text.StatementText;
import dev.accordjdbc.internal.dialect.text.Token;
import dev.accordjdbc.internal.dialect.text.TokenReader;
import dev.accordjdbc.internal.dialect.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * SQL whose CQL literals were replaced by markers, so that the way a value is written changes
 * nothing about its statement.
 *
 * @param terms what each marker of the new text stands for
 */
public record Lifting(StatementText sql, List<Term> terms) {
  /** Whether the statement has a literal in braces or square brackets, or a function of CQL's. */
  public static boolean isNeeded(StatementText statement) {
    for (TokenReader in = new TokenReader(statement); !in.atEnd(); in.next()) {
      if (atCqlValue(in)) {
        return true;
      }
    }
    return false;
  }

  /**
   * Lifts every CQL literal. Those that only the server can evaluate become opaque terms.
   *
   * @param table the statement's first table, whose types tell a tuple from a row value and CQL's
   *     now() from SQL's
   * @return null if there is nothing to lift
   */
  public static @Nullable Lifting of(
      StatementText statement, Markers markers, @Nullable Table table) {
    Map<Integer, Column> columns = table == null ? Map.of() : ValuePlaces.in(statement, table);
    TokenReader in = new TokenReader(statement);
    TermParser parser = new TermParser(in, markers);
    TextEdits edits = new TextEdits(statement);
    List<Term> terms = new ArrayList<>();
    boolean lifted = false;
    while (!in.atEnd()) {
      int start = in.position();
      Column column = columns.get(start);
      Term term = null;
      if (Markers.isMarker(in.peek()) || atCqlValue(in)) {
        term = parser.operand();
      } else if (column != null && isCqlFor(column.type(), in)) {
        Term candidate = parser.operand();
        term = candidate.isKnown() && parser.atTermEnd() ? candidate : null;
      }
      if (term == null) {
        in.seek(start + 1);
      } else {
        lifted |= !(term instanceof Term.Marker);
        terms.add(term);
        edits.replace(start, in.position(), "?");
      }
    }
    return lifted ? new Lifting(Lexer.statement(edits.result()), List.copyOf(terms)) : null;
  }

  private static boolean atCqlValue(TokenReader in) {
    if (in.position() == 0) {
      return false;
    }
    return in.at("{")
        || (in.at("[") && CqlSyntax.opensList(in.peek(-1)))
        || (CqlSyntax.atCqlFunction(in) && TermParser.atGenerated(in));
  }

  private static boolean isCqlFor(DataType type, TokenReader in) {
    Token unsigned = in.peek(in.at("-") ? 1 : 0);
    return switch (type.kind()) {
      case TUPLE, UDT -> in.at("(");
      case UUID, TIMEUUID -> in.at("now", "(");
      case TIMESTAMP, DATE, TIME -> unsigned.type() == Token.Type.NUMBER;
      case FLOAT, DOUBLE -> unsigned.is("nan") || unsigned.is("infinity");
      default -> false;
    };
  }

  public boolean isKnown() {
    return terms.stream().allMatch(Term::isKnown);
  }
}
