package dev.accordjdbc.internal.engine;

import static java.util.stream.Collectors.joining;

import dev.accordjdbc.internal.dialect.RowConflict;
import dev.accordjdbc.internal.dialect.schema.Table;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a transaction within what one request can commit: Accord tables, or one other partition.
 */
final class CommitScope {
  private final Memory memory;

  /** Where a read lies that the commit must check. Unlike a write, no rollback removes it. */
  private Partition.@Nullable Id pinned;

  CommitScope(Memory memory) {
    this.memory = memory;
  }

  /** A partition that the commit includes, if there is any yet. */
  Partition.@Nullable Id anchor() {
    if (pinned != null || memory.writes.isEmpty()) {
      return pinned;
    }
    Partition first = memory.writes.get(0).partition;
    return new Partition.Id(first.table, first.key);
  }

  void checkWrite(Table table, List<Object> key) {
    Traps.checkTransactional(table);
    check(
        table,
        key,
        "Write them in separate transactions, with bulk=nonAtomic if this is one statement in auto-commit");
  }

  /** Includes a read that has to be checked. */
  void pin(Table table, List<Object> key) {
    Traps.checkSettled(table);
    check(table, key, "Use READ_COMMITTED without FOR UPDATE, or separate transactions");
    pinned = Partition.Id.of(table, key);
  }

  /** Whether the commit can check a read of this partition. */
  boolean covers(Table table, List<Object> key) {
    Partition.Id anchor = anchor();
    return anchor != null && !table.storage().migrating() && together(anchor, table, key);
  }

  private void check(Table table, List<Object> key, String remedy) {
    if (table.hasCounters()
        || table.definition().sort() == Table.Sort.MATERIALIZED_VIEW
        || table.definition().sort() == Table.Sort.VIRTUAL) {
      throw new NotAtomic(
          table
              + " is a counter table or a view of the server's, which no transaction can check or write."
              + " Use it in auto-commit, at READ_COMMITTED.");
    }
    Partition.Id anchor = anchor();
    if (anchor == null || together(anchor, table, key)) {
      return;
    }
    Table other = anchor.table();
    if (other.name().equals(table.name()) && other != table) {
      throw definitionChanged(table);
    }
    String what = other == table ? "two partitions of " + table : other + " and " + table;
    String plain =
        Stream.of(other, table)
            .filter(t -> !t.storage().isAccord())
            .map(Table::toString)
            .distinct()
            .collect(joining(" and "));
    throw new NotAtomic(
        "One commit cannot cover "
            + what
            + ": without Accord it covers one partition of one table. "
            + remedy
            + "; or on Cassandra 6 give "
            + plain
            + " transactional_mode = 'full'. The statement changed nothing.");
  }

  static RowConflict definitionChanged(Table table) {
    return RowConflict.changed(table, List.of(), "its definition changed during the transaction");
  }

  private static boolean together(Partition.Id anchor, Table table, List<Object> key) {
    return anchor.table().storage().isAccord()
        ? table.storage().isAccord()
        : anchor.equals(Partition.Id.of(table, key));
  }
}
