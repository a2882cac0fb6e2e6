package dev.accordjdbc.conformance.jdbc;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.accordjdbc.testkit.CassandraExtension;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** A result several times the size of the heap is read to its end. */
@Tag("long")
class StreamingTest {
  @RegisterExtension static CassandraExtension db = CassandraExtension.lwt();

  private static final int PARTITIONS = 4_000;
  private static final int ROWS_EACH = 500;

  @Test
  void twoMillionRowsStreamThroughASmallHeap(@TempDir Path folder) throws Exception {
    String table = db.keyspace() + ".big";
    db.cql().execute("CREATE TABLE " + table + " (p int, n int, body text, PRIMARY KEY (p, n))");
    var partition =
        db.cql()
            .prepare(
                IntStream.range(0, ROWS_EACH)
                    .mapToObj(
                        n ->
                            "INSERT INTO " + table + " (p, n, body) VALUES (:p, " + n + ", :body);")
                    .collect(joining(" ", "BEGIN UNLOGGED BATCH ", " APPLY BATCH")));
    for (int p = 0; p < PARTITIONS; p++) {
      db.cql().execute(partition.bind().setInt("p", p).setString("body", "x".repeat(100)));
    }

    String printed =
        ChildJvm.run(
            folder,
            "-Xmx128m",
            "-XX:+ExitOnOutOfMemoryError",
            "-cp",
            System.getProperty("java.class.path"),
            Reader.class.getName(),
            db.url());

    long rows = (long) PARTITIONS * ROWS_EACH;
    String totals = " rows=" + rows + " sum=" + rows * (rows - 1) / 2 + " characters=" + rows * 100;
    assertThat(printed).contains("auto-commit" + totals, "transaction" + totals, "CQL" + totals);
  }

  /** Runs in the small heap. */
  static final class Reader {
    private Reader() {}

    public static void main(String[] arguments) throws SQLException {
      try (Connection connection = DriverManager.getConnection(arguments[0])) {
        read(connection, "auto-commit", "");
        read(connection, "CQL", " ALLOW FILTERING");
        connection.setAutoCommit(false);
        read(connection, "transaction", "");
        connection.commit();
      }
    }

    private static void read(Connection connection, String way, String suffix) throws SQLException {
      long rows = 0;
      long sum = 0;
      long characters = 0;
      try (Statement statement = connection.createStatement();
          ResultSet result = statement.executeQuery("SELECT p, n, body FROM big" + suffix)) {
        for (; result.next(); rows++) {
          sum += result.getLong(1) * ROWS_EACH + result.getInt(2);
          characters += result.getString(3).length();
        }
      }
      System.out.println(way + " rows=" + rows + " sum=" + sum + " characters=" + characters);
    }
  }
}
