package dev.accordjdbc.internal.dialect.cql;

import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.text.TokenReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A condition that can hold only if a row is there, so that an UPDATE under it makes no row.
 *
 * @param where names the row
 * @param column the column that it tests, or null for the row itself
 * @param compared what the column is compared with, if the test passes on a NULL when that is NULL
 */
record ExistingRow(
    TableReference table,
    List<CqlWrite.Relation> where,
    @Nullable String column,
    @Nullable Term compared) {
  private static final Set<String> FALSE_OF_NULL = Set.of("=", "<", "<=", ">", ">=");

  /** What the write's own IF asks. */
  static List<ExistingRow> askedBy(CqlWrite write) {
    List<ExistingRow> asked = new ArrayList<>();
    if (write.existence() == CqlWrite.Existence.PRESENT) {
      asked.add(new ExistingRow(write.table(), write.where(), null, null));
    }
    for (CqlWrite.Relation condition : write.conditions()) {
      boolean notNull =
          Set.of("!=", "<>").contains(condition.operator())
              && condition.value() instanceof Term.Null;
      if (notNull || FALSE_OF_NULL.contains(condition.operator())) {
        asked.add(
            new ExistingRow(
                write.table(),
                write.where(),
                condition.target().column(),
                notNull ? null : condition.value()));
      }
    }
    return asked;
  }

  /** Reads what follows LET, and notes the row if it can tell which one that is. */
  static void readLet(TokenReader in, Markers markers, Map<String, ExistingRow> lets) {
    String name = in.name();
    in.expect("=");
    int start = in.position();
    if (in.accept("(", "select")) {
      while (!in.at("from") && !in.at(")")) {
        Brackets.skip(in);
      }
      TableReference table = in.accept("from") ? TableReference.read(in) : null;
      if (table != null && in.accept("where")) {
        lets.put(
            name, new ExistingRow(table, new WriteParser(in, markers).relations(), null, null));
      }
    }
    in.seek(start);
    Brackets.skip(in);
  }

  /** Reads a block's conditions up to THEN, and gives those that ask for a row. */
  static List<ExistingRow> readConditions(
      TokenReader in, Markers markers, Map<String, ExistingRow> lets) {
    List<ExistingRow> asked = new ArrayList<>();
    do {
      ExistingRow let = in.peek().isName() ? lets.get(in.next().value()) : null;
      String column = let != null && in.accept(".") ? in.name() : null;
      if (let != null && in.accept("is", "not", "null")) {
        asked.add(new ExistingRow(let.table, let.where, column, null));
      } else if (let != null && column != null && FALSE_OF_NULL.stream().anyMatch(in::accept)) {
        asked.add(
            new ExistingRow(let.table, let.where, column, new TermParser(in, markers).operand()));
      }
      while (!in.atEnd() && !in.at("and") && !in.at("then")) {
        Brackets.skip(in);
      }
    } while (in.accept("and"));
    return asked;
  }

  /** Whether it is about the row that the write names, and false without that row. */
  boolean proves(CqlWrite write, Function<TableReference, Table> tables, Inputs inputs) {
    Table written = tables.apply(write.table());
    if (!tables.apply(table).equals(written) || !needsRow(written, write, inputs)) {
      return false;
    }
    Keys own = new Keys(written, where);
    Keys wanted = Keys.of(written, write);
    return table.equals(write.table())
        || (own.namesRows()
            && wanted.namesRows()
            && own.count(inputs) == 1
            && wanted.count(inputs) == 1
            && own.evaluate(inputs).equals(wanted.evaluate(inputs)));
  }

  /** Static values, and with them the partition key, can be there without the row. */
  private boolean needsRow(Table written, CqlWrite write, Inputs inputs) {
    if (column == null) {
      return !written.hasStatics() || table.equals(write.table());
    }
    Column tested = written.column(column);
    if (tested == null
        || (written.hasStatics()
            && (tested.role() == Column.Role.STATIC
                || tested.role() == Column.Role.PARTITION_KEY))) {
      return false;
    }
    return compared == null
        || (compared.isKnown()
            && tested.type().arguments().isEmpty()
            && Terms.evaluate(compared, tested.type(), inputs) != null);
  }
}
