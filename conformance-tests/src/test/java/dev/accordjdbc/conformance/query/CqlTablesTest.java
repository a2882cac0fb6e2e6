package dev.accordjdbc.conformance.query;

import static dev.accordjdbc.conformance.Sql.begin;
import static dev.accordjdbc.conformance.Sql.column;
import static dev.accordjdbc.conformance.Sql.execute;
import static dev.accordjdbc.conformance.Sql.fails;
import static dev.accordjdbc.conformance.Sql.row;
import static dev.accordjdbc.conformance.Sql.rows;
import static dev.accordjdbc.conformance.Sql.update;
import static org.assertj.core.api.Assertions.assertThat;

import dev.accordjdbc.testkit.CassandraExtension;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** SQL on tables that only CQL can declare, and on types that Cassandra orders in its own way. */
class CqlTablesTest {
  @RegisterExtension static CassandraExtension db = CassandraExtension.accord();

  private static Connection connection;

  @BeforeAll
  static void createTables() throws SQLException {
    connection = db.connect();
    execute(
        connection,
        "create type address (city text, zip int)",
        "create table cart (id int, n int, owner text static, qty int, home frozen<address>, tags set<text>,"
            + " primary key (id, n)) with transactional_mode = 'full'",
        "create table ordered (p int, u uuid, t timeuuid, d double, primary key (p, u, t, d))");
  }

  @AfterAll
  static void close() throws SQLException {
    connection.close();
  }

  @Test
  void aStaticColumnIsSharedByItsPartition() throws SQLException {
    update(connection, "insert into cart (id, n, owner) values (1, 1, 'ann')");
    update(connection, "insert into cart (id, n) values (1, 2)");
    assertThat(column(connection, "select owner from cart where id = 1"))
        .containsExactly("ann", "ann");
    update(connection, "update cart set owner = 'bob' where id = 1 and n = 2");
    assertThat(column(connection, "select owner from cart where id = 1"))
        .containsExactly("bob", "bob");
    update(connection, "delete from cart where id = 1 and n = 1");
    update(connection, "update cart set n = 3 where id = 1");
    assertThat(rows(connection, "select n, owner from cart where id = 1"))
        .containsExactly(row(3, "bob"));
  }

  @Test
  void aPartitionOfStaticValuesAloneIsOneRowWithoutAKey() throws SQLException {
    update(connection, "insert into cart (id, n, owner) values (2, 1, 'ann')");
    update(connection, "delete from cart where id = 2 and n = 1");
    assertThat(rows(connection, "select n, owner from cart where id = 2"))
        .containsExactly(row(null, "ann"));
    assertThat(update(connection, "update cart set owner = 'bob' where id = 2")).isEqualTo(1);
    fails("23502", () -> update(connection, "update cart set qty = 1 where id = 2"));
    assertThat(rows(connection, "select owner, qty from cart where id = 2"))
        .containsExactly(row("bob", null));
    assertThat(update(connection, "delete from cart where id = 2")).isEqualTo(1);
    assertThat(rows(connection, "select n from cart where id = 2")).isEmpty();
  }

  @Test
  void readsFieldsAndChangesCollections() throws SQLException {
    update(
        connection,
        "insert into cart (id, n, home, tags) values (3, 1, ?, ?)",
        Map.of("city", "Oslo", "zip", 150),
        Set.of("a"));
    update(connection, "update cart set tags = tags + ? where id = 3 and n = 1", Set.of("b"));
    assertThat(
            rows(
                connection,
                "select c.home.zip + 1, cast(tags as text) from cart c where id = 3 and home.city = 'Oslo'"))
        .containsExactly(row(151, "{'a', 'b'}"));
  }

  @Test
  void orderAndRangesDoNotDependOnPushDown() throws SQLException {
    Random random = new Random(1);
    List<UUID> uuids =
        List.of(timeUuid(random), timeUuid(random), new UUID(-1, 1), new UUID(0x4000, -1));
    List<UUID> times = Stream.generate(() -> timeUuid(random)).limit(4).toList();
    try (Connection scanning = begin(db.url("pushDown=false"))) {
      for (UUID u : uuids) {
        for (UUID t : times) {
          update(
              scanning, "insert into ordered values (1, ?, ?, ?), (1, ?, ?, 2)", u, t, -0.0, u, t);
        }
      }
      scanning.commit();
      String from = "select u, t, d from ordered where p = 1 ";
      for (String sql :
          List.of(
              from + "order by u, t, d limit 11",
              from + "and u > %1$s order by u desc, t desc, d desc",
              from + "and u = %1$s and t > %2$s order by t, d",
              from + "and u = %1$s and t <= '%2$s' order by t desc, d desc limit 3",
              from + "and u = %1$s and t = %2$s and d = 0",
              from + "and u = %1$s and t = %2$s and d >= 0 order by d")) {
        String filled = sql.formatted(uuids.get(0), times.get(1));
        assertThat(rows(connection, filled)).as(sql).isNotEmpty().isEqualTo(rows(scanning, filled));
      }
    }
  }

  private static UUID timeUuid(Random random) {
    return new UUID((random.nextLong() & ~0xF000L) | 0x1000L, random.nextLong());
  }
}
