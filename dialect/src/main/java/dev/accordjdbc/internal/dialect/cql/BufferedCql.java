package dev.accordjdbc.internal.dialect.cql;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.plan.Context;
import dev.accordjdbc.internal.dialect.plan.RowWrite;
import dev.accordjdbc.internal.dialect.schema.Table;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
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
        .map(write -> BufferedWrite.obstacle(write, tables.apply(write.table())))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  /**
   * Reads every row and tests every condition, and only then writes, as the server does.
   *
   * @param shown whether the application will see the values on which a condition failed
   */
  public Outcome execute(Context context, Inputs inputs, boolean shown) {
    List<List<BufferedWrite.Found>> found = new ArrayList<>();
    Set<List<Object>> touched = new HashSet<>();
    long count = 0;
    for (BufferedWrite write : writes) {
      List<BufferedWrite.Found> rows =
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
      for (BufferedWrite.Found row : found.get(i)) {
        writes.get(i).apply(row, context, inputs);
      }
    }
    return new Outcome(count, null);
  }
}
