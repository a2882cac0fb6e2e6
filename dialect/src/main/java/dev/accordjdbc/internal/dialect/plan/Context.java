package dev.accordjdbc.internal.dialect.plan;

import dev.accordjdbc.internal.dialect.data.RowReader;
import dev.accordjdbc.internal.dialect.data.RowWriter;
import dev.accordjdbc.internal.dialect.schema.TableName;
import java.time.Instant;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What one run of one statement may use. Generated values repeat when a statement is replayed. */
public interface Context {
  RowReader reader();

  RowWriter writer();

  /**
   * A parameter's value by index from 0, of any {@link Kind}'s class, not yet of its place's type.
   */
  @Nullable Object parameter(int index);

  /** The same for the whole statement, in whole milliseconds. */
  Instant now();

  /** A value that differs from call to call, such as a random number or uuid. */
  <T> T generate(Supplier<T> generator);

  long nextValue(TableName sequence);

  /** The value that this connection last took from the sequence. */
  long currentValue(TableName sequence);

  String user();

  /** The bytes that the statement's operators may hold in rows, all together. */
  long memoryBudget();

  /** The most rows that a write may gather before the commit would be refused anyway. */
  long writeLimit();

  /** Throws if the statement was cancelled or is past its time. Cheap; long loops call it. */
  void checkAlive();
}
