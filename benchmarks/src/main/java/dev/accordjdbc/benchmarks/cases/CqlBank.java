package dev.accordjdbc.benchmarks.cases;

import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;

/** Transfers hand-written on the Java driver. Blocks go as text, as Cassandra's guide asks. */
final class CqlBank {
  private static final String GUARDED =
      """
      BEGIN TRANSACTION
        LET a = (SELECT bal FROM accounts WHERE id = ?);
        LET b = (SELECT bal FROM accounts WHERE id = ?);
        SELECT a.bal, b.bal;
        IF a.bal = ? AND b.bal = ? THEN
          UPDATE accounts SET bal = ? WHERE id = ?;
          UPDATE accounts SET bal = ? WHERE id = ?;
        END IF
      COMMIT TRANSACTION""";

  private static final String ADJUSTING =
      """
      BEGIN TRANSACTION
        LET a = (SELECT bal FROM accounts WHERE id = ?);
        SELECT a.bal;
        IF a.bal >= ? THEN
          UPDATE accounts SET bal -= ? WHERE id = ?;
          UPDATE accounts SET bal += ? WHERE id = ?;
        END IF
      COMMIT TRANSACTION""";

  private final CqlSession session;
  private final PreparedStatement select;

  CqlBank(CqlSession session) {
    this.session = session;
    this.select = session.prepare("SELECT bal FROM accounts WHERE id = ?");
  }

  /** The two reads are in flight together, which JDBC code cannot do. */
  boolean readThenGuard(int from, int to, long amount) {
    CompletableFuture<Long> first = balance(from);
    long target = balance(to).join();
    long source = first.join();
    Row seen = run(GUARDED, from, to, source, target, source - amount, from, target + amount, to);
    return seen.getLong(0) == source && seen.getLong(1) == target;
  }

  boolean adjust(int from, int to, long amount) {
    return run(ADJUSTING, from, amount, amount, from, amount, to).getLong(0) >= amount;
  }

  private CompletableFuture<Long> balance(int account) {
    return session
        .executeAsync(select.bind(account))
        .thenApply(result -> requireNonNull(result.one()).getLong(0))
        .toCompletableFuture();
  }

  /** Routed to a replica of the first account. */
  private Row run(String block, Object... values) {
    SimpleStatement statement =
        SimpleStatement.newInstance(block, values)
            .setRoutingKeyspace(session.getKeyspace().orElseThrow())
            .setRoutingKey(ByteBuffer.allocate(Integer.BYTES).putInt(0, (Integer) values[0]));
    return requireNonNull(session.execute(statement).one());
  }
}
