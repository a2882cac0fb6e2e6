package dev.accordjdbc.internal.dialect.cql;

import static java.util.Objects.requireNonNull;

import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.text.StatementText;
import dev.accordjdbc.internal.dialect.text.Token;
import dev.accordjdbc.internal.dialect.text.TokenReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the values that a statement stores in, or compares with, the columns of its table. */
final class ValuePlaces {
  private final TokenReader in;
  private final Table table;
  private final Map<Integer, Column> places = new HashMap<>();

  private ValuePlaces(StatementText statement, Table table) {
    in = new TokenReader(statement);
    this.table = table;
  }

  /** The column of each value, by the index of the value's first token. */
  static Map<Integer, Column> in(StatementText statement, Table table) {
    ValuePlaces finder = new ValuePlaces(statement, table);
    if (Words.isInsert(finder.in.peek())) {
      finder.inserted();
    }
    finder.compared();
    return finder.places;
  }

  private void inserted() {
    in.seek(requireNonNull(TableReference.target(in.statement())).end());
    List<@Nullable Column> columns = new ArrayList<>();
    if (in.at("(")) {
      items().forEach(start -> columns.add(columnAt(start)));
    } else {
      columns.addAll(table.visibleColumns());
    }
    for (boolean more = in.accept("values"); more && in.at("("); more = in.accept(",")) {
      List<Integer> starts = items();
      for (int i = 0; i < Math.min(starts.size(), columns.size()); i++) {
        note(starts.get(i), columns.get(i));
      }
    }
  }

  private void compared() {
    while (!in.atEnd()) {
      int name = in.position();
      in.next();
      if (in.peek().isOneOf(Words.COMPARISONS)) {
        note(name + 2, columnAt(name));
      } else if (in.at("in", "(") && !in.peek(2).is("select")) {
        in.next();
        Column column = columnAt(name);
        items().forEach(start -> note(start, column));
      }
    }
  }

  /** Moves past a list in brackets, and returns where its items start. */
  private List<Integer> items() {
    List<Integer> starts = new ArrayList<>();
    do {
      in.next();
      starts.add(in.position());
      while (!in.atEnd() && !in.at(",") && !in.at(")")) {
        Brackets.skip(in);
      }
    } while (in.at(","));
    in.expect(")");
    return starts;
  }

  private @Nullable Column columnAt(int index) {
    Token token = in.statement().tokens().get(index);
    return token.isName() ? table.column(token.value()) : null;
  }

  private void note(int start, @Nullable Column column) {
    if (column != null) {
      places.put(start, column);
    }
  }
}
