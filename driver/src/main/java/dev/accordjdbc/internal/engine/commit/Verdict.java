package dev.accordjdbc.internal.engine.commit;

import dev.accordjdbc.AccordListener;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The known outcome of a commit. */
public sealed interface Verdict {
  /** Every guard held and every write was made, by this request of so many transactions. */
  record Applied(AccordListener.CommitPath path, String cql, int transactions) implements Verdict {}

  /** Nothing was written. An LWT does not say which guard failed, and leaves the list empty. */
  record Refused(List<Breach> breaches) implements Verdict {}

  /** Nothing was sent, since the definitions that it rests on must be looked at again. */
  record Outdated() implements Verdict {}

  /** A guard that failed, with the row that was found instead. */
  record Breach(
      Guard guard,
      @SuppressWarnings("ArrayRecordComponent") @Nullable ByteBuffer @Nullable [] found) {}
}
