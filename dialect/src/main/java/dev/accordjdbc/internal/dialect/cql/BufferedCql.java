package dev.accordjdbc.internal.dialect.cql;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.plan.Context;
import dev.accordjdbc.internal.dialect.plan.RowWrite;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.type.Kind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A CQL write or batch carried out on a transaction's view and buffer, with CQL's meaning. */
public final class BufferedCql {
  /**
   * What the statement did.
   *
   * @param refusal set if a condition did not hold, and so nothing was written
   */
  public record Outcome(long count, @Nullable Unapplied refusal) {}

  private final List<BufferedWrite> writes = new ArrayList<>();

  /** The statement must have no {@link #obstacle}. */
  public BufferedCql(CqlStatement statement, Function<TableReference, Table> tables) {
    for (CqlWrite write : statement.writes()) {
      writes.add(new BufferedWrite(write, tables.apply(write.table())));
    }
  }

  public List<RowWrite> rowWrites() {
    return writes.stream().map(BufferedWrite::outline).toList();
  }

  /** What keeps the statement out of a transaction, in words for a message, or null. */
  public static @Nullable String obstacle(
      CqlStatement statement, Function<TableReference, Table> tables) {
    if (statement.sort() == CqlStatement.Sort.BLOCK) {
      return "a BEGIN TRANSACTION block";
    }
    for (CqlWrite.Modifier modifier : CqlWrite.Modifier.values()) {
      if (statement.uses(modifier)) {
        return (modifier == CqlWrite.Modifier.JSON ? "INSERT " : "USING ") + modifier;
      }
    }
    // SQL's DELETE, which the buffer follows, takes static values away with a partition's last row.
    if (statement.writes().size() > 1
        && statement.writes().stream()
            .anyMatch(write -> write.deletesRows() && tables.apply(write.table()).hasStatics())) {
      return "a batch that deletes rows of a table with static columns";
    }
    return statement.writes().stream()
        .map(write -> obstacle(write, tables.apply(write.table())))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  private static @Nullable String obstacle(CqlWrite write, Table table) {
    if (table.hasCounters()) {
      return "a counter";
    }
    Keys keys = Keys.of(table, write);
    boolean known =
        keys.isKnown()
            && write.conditions().stream().allMatch(CqlWrite.Relation::isKnown)
            && write.assignments().stream()
                .allMatch(a -> a.target().isKnown() && a.value().isKnown());
    if (!known) {
      return "a value that only the server can work out";
    }
    if (!keys.namesRows() && !(keys.namesPartitionsAlone() && isStaticOnly(write, table))) {
      return "a CQL write that does not name its rows by whole primary key alone";
    }
    Map<String, List<CqlWrite.Assignment>> byColumn =
        write.assignments().stream().collect(Collectors.groupingBy(a -> a.target().column()));
    for (List<CqlWrite.Assignment> assignments : byColumn.values()) {
      Column column = Part.of(table, assignments.get(0).target()).column();
      if (assignments.size() > 1
          && (column.type().kind() == Kind.LIST
              || !column.type().isMultiCell()
              || assignments.stream()
                  .anyMatch(a -> a.target().isWhole() && a.operator() == CqlWrite.Operator.SET))) {
        return "several changes of " + column.name() + " in one statement";
      }
    }
    return null;
  }

  private static boolean isStaticOnly(CqlWrite write, Table table) {
    List<Column.Role> roles =
        Stream.concat(
                write.assignments().stream().map(CqlWrite.Assignment::target),
                write.conditions().stream().map(CqlWrite.Relation::target))
            .map(target -> Part.of(table, target).column().role())
            .toList();
    return !write.deletesRows()
        && roles.contains(Column.Role.STATIC)
        && !roles.contains(Column.Role.REGULAR);
  }

  /**
   * Reads every row and tests every condition, and only then writes, as the server does.
   *
   * @param shown whether the application will see the values on which a condition failed
   */
  public Outcome execute(Context context, Inputs inputs, boolean shown) {
    List<List<NamedRow>> found = new ArrayList<>();
    Set<List<Object>> touched = new HashSet<>();
    long count = 0;
    for (BufferedWrite write : writes) {
      List<NamedRow> rows =
          write.read(context, inputs, shown, writes.size() == 1 ? write.guess(inputs) : null);
      Unapplied refusal = write.test(rows, inputs);
      if (refusal != null) {
        return new Outcome(0, refusal);
      }
      if (writes.size() > 1 && !write.places(rows).stream().allMatch(touched::add)) {
        throw Failure.NOT_SUPPORTED.because(
            "This batch writes one row twice, which Cassandra settles by value and not by order. Run its statements one by one in the transaction.");
      }
      found.add(rows);
      count += rows.size();
    }
    for (int i = 0; i < writes.size(); i++) {
      for (NamedRow row : found.get(i)) {
        writes.get(i).apply(row, context, inputs);
      }
    }
    return new Outcome(count, null);
  }
}
