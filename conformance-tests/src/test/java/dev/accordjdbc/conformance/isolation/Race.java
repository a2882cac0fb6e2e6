package dev.accordjdbc.conformance.isolation;

import static dev.accordjdbc.conformance.Sql.begin;
import static dev.accordjdbc.conformance.Sql.column;
import static dev.accordjdbc.conformance.Sql.update;
import static dev.accordjdbc.conformance.Sql.value;

import dev.accordjdbc.conformance.workload.Backend;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLTransactionRollbackException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Interleaves transactions on fresh rows, from one thread: nothing in the driver blocks. Rows 1 and
 * 2 start as 10 and 20, in a partition each on Accord and in one on LWT.
 */
final class Race implements AutoCloseable {
  static final String TABLE =
      "CREATE TABLE race (p BIGINT, id INT, run BIGINT, v INT, PRIMARY KEY (p, id))";

  private static final AtomicLong RUNS = new AtomicLong();

  /** Rows from this id on share a partition on either back end, so that they form a range. */
  static final int RANGE = 100;

  private final long run = RUNS.addAndGet(1_000);
  private final Backend backend;
  private final String url;
  private final int isolation;
  private final Connection observer;
  private final List<Party> parties = new ArrayList<>();
  private boolean refused;

  Race(Backend backend, String url, int isolation) throws SQLException {
    this.backend = backend;
    this.url = url;
    this.isolation = isolation;
    this.observer = DriverManager.getConnection(url);
    insert(observer, 1, 10);
    insert(observer, 2, 20);
  }

  Party party() throws SQLException {
    Party party = new Party(begin(url));
    parties.add(party);
    party.connection.setTransactionIsolation(isolation);
    return party;
  }

  /** A row's committed value. */
  int stored(int id) throws SQLException {
    return (Integer)
        value(observer, "SELECT v FROM race WHERE p = ? AND id = ?", partition(id), id);
  }

  /** Whether the driver refused a statement as one that it cannot check. */
  boolean refused() {
    return refused;
  }

  private void insert(Connection connection, int id, int value) throws SQLException {
    update(
        connection,
        "INSERT INTO race (p, id, run, v) VALUES (?, ?, ?, ?)",
        partition(id),
        id,
        run,
        value);
  }

  private long partition(int id) {
    return backend.partition(run, id < RANGE ? run + id : run);
  }

  @Override
  public void close() throws SQLException {
    for (Party party : parties) {
      party.connection.close();
    }
    observer.close();
  }

  private interface Step {
    int run() throws SQLException;
  }

  /** One transaction. After a conflict or refusal it does nothing more, and its reads give NONE. */
  final class Party {
    static final int NONE = -1;

    private final Connection connection;
    private boolean aborted;

    private Party(Connection connection) {
      this.connection = connection;
    }

    /** A row's value, or 0 if there is no such row. */
    int read(int id) throws SQLException {
      return sum("SELECT v FROM race WHERE p = ? AND id = ?", partition(id), id);
    }

    int lock(int id) throws SQLException {
      return sum("SELECT v FROM race WHERE p = ? AND id = ? FOR UPDATE", partition(id), id);
    }

    /** A row's value, found without naming its partition. */
    int scan(int id) throws SQLException {
      return sum("SELECT v FROM race WHERE run = ? AND id = ?", run, id);
    }

    /** The sum of the range's values. */
    int readRange() throws SQLException {
      return sum("SELECT v FROM race WHERE p = ? AND id >= ?", partition(RANGE), RANGE);
    }

    int scanRange() throws SQLException {
      return sum("SELECT v FROM race WHERE run = ? AND id >= ?", run, RANGE);
    }

    Party write(int id, int value) throws SQLException {
      attempt(
          () ->
              update(
                  connection,
                  "UPDATE race SET v = ? WHERE p = ? AND id = ?",
                  value,
                  partition(id),
                  id));
      return this;
    }

    Party insert(int id, int value) throws SQLException {
      attempt(
          () -> {
            Race.this.insert(connection, id, value);
            return 1;
          });
      return this;
    }

    /** Returns whether it committed. */
    boolean commit() throws SQLException {
      attempt(
          () -> {
            connection.commit();
            return 1;
          });
      return !aborted;
    }

    void rollback() throws SQLException {
      connection.rollback();
      aborted = true;
    }

    private int sum(String sql, Object... values) throws SQLException {
      return attempt(
          () -> column(connection, sql, values).stream().mapToInt(Integer.class::cast).sum());
    }

    private int attempt(Step step) throws SQLException {
      if (aborted) {
        return NONE;
      }
      try {
        return step.run();
      } catch (SQLTransactionRollbackException conflict) {
        rollback();
      } catch (SQLFeatureNotSupportedException refusal) {
        refused = true;
        rollback();
      }
      return NONE;
    }
  }
}
