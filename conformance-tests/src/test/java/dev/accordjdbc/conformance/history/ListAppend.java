package dev.accordjdbc.conformance.history;

import com.datastax.oss.driver.api.core.CqlSession;
import dev.accordjdbc.conformance.history.ListTable.ListId;
import dev.accordjdbc.conformance.history.Recorded.Append;
import dev.accordjdbc.conformance.history.Recorded.Operation;
import dev.accordjdbc.conformance.history.Recorded.Read;
import dev.accordjdbc.conformance.workload.Attempt;
import dev.accordjdbc.conformance.workload.Backend;
import dev.accordjdbc.conformance.workload.Workload;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;

/**
 * Reads and appends on a few busy lists, in each form that the driver calls strictly serializable:
 * any transaction at SERIALIZABLE, one that writes at READ_COMMITTED, and a lone statement.
 */
public final class ListAppend implements Workload {
  private static final int LISTS_PER_GROUP = 5;

  /** A list gives way to a new one after this many appends, so that reads stay small. */
  private static final int APPENDS_PER_LIST = 24;

  private final Backend backend;
  private final ListTable table;
  private final AtomicLongArray appendsBySlot;
  private final AtomicLong nextElement = new AtomicLong();
  private final Queue<Recorded> history = new ConcurrentLinkedQueue<>();

  /** Creates the table. The fewer the groups, the more transactions collide. */
  public ListAppend(Backend backend, Connection connection, String name, int groups)
      throws SQLException {
    this.backend = backend;
    this.table = new ListTable(backend, connection, name);
    this.appendsBySlot = new AtomicLongArray(groups * LISTS_PER_GROUP);
  }

  @Override
  public Attempt step(Connection connection, Random random, int worker) throws SQLException {
    int group = random.nextInt(appendsBySlot.length() / LISTS_PER_GROUP);
    boolean lone = random.nextInt(4) == 0;
    // Without Accord, only a read at SERIALIZABLE is linearizable.
    boolean serializable = random.nextBoolean() || (lone && backend == Backend.LWT);
    connection.setAutoCommit(lone);
    connection.setTransactionIsolation(
        serializable ? Connection.TRANSACTION_SERIALIZABLE : Connection.TRANSACTION_READ_COMMITTED);
    return record(
        connection,
        client -> {
          for (int left = lone ? 1 : random.nextInt(2, 5); left > 0; left--) {
            ListId key = anyKey(group, random);
            boolean mustWrite = !lone && !serializable && left == 1;
            if (!mustWrite && random.nextInt(5) < 3) {
              client.read(key);
            } else if (!lone && random.nextBoolean()) {
              client.readThenAppend(key);
            } else {
              client.append(key);
            }
          }
          return lone || random.nextInt(20) != 0;
        });
  }

  private ListId anyKey(int group, Random random) {
    int slot = group * LISTS_PER_GROUP + random.nextInt(LISTS_PER_GROUP);
    return new ListId(
        group, slot + appendsBySlot.get(slot) / APPENDS_PER_LIST * appendsBySlot.length());
  }

  /** The statements of one transaction. */
  interface Script {
    /** Returns whether to commit. */
    boolean run(Client client) throws SQLException;
  }

  Attempt record(Connection connection, Script script) throws SQLException {
    Client client = new Client(connection);
    Attempt attempt = Attempt.of(connection, () -> script.run(client));
    history.add(new Recorded(client.operations, attempt));
    return attempt;
  }

  List<Anomaly> anomalies(CqlSession cql) {
    return HistoryChecker.check(List.copyOf(history), table.settledLists(cql));
  }

  @Override
  public List<String> violations(CqlSession cql) {
    return anomalies(cql).stream().map(Anomaly::toString).toList();
  }

  /** Runs operations and notes them. */
  final class Client {
    private final Connection connection;
    private final List<Operation> operations = new ArrayList<>();

    private Client(Connection connection) {
      this.connection = connection;
    }

    List<Long> read(ListId key) throws SQLException {
      List<Long> elements = table.read(connection, key);
      operations.add(new Read(key.id(), elements));
      return elements;
    }

    void append(ListId key) throws SQLException {
      table.append(connection, key, noteAppend(key));
    }

    void readThenAppend(ListId key) throws SQLException {
      table.appendAfter(connection, key, read(key), noteAppend(key));
    }

    /** Comes before the statement, which in auto-commit may apply and still throw. */
    private long noteAppend(ListId key) {
      long element = nextElement.incrementAndGet();
      appendsBySlot.incrementAndGet((int) (key.id() % appendsBySlot.length()));
      operations.add(new Append(key.id(), element));
      return element;
    }
  }
}
