package dev.accordjdbc.frameworks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.zaxxer.hikari.HikariDataSource;
import dev.accordjdbc.AccordConnection;
import dev.accordjdbc.TransactionConflictException;
import dev.accordjdbc.testkit.CassandraExtension;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HikariTest {
  @RegisterExtension static CassandraExtension db = CassandraExtension.accord();

  private final HikariDataSource pool = new HikariDataSource();

  @BeforeAll
  static void createTable() {
    Jdbc.on(db).execute("CREATE TABLE doc (id INT PRIMARY KEY, body VARCHAR(5), version INT)");
  }

  @BeforeEach
  void configure() {
    pool.setJdbcUrl(db.url());
    pool.setAutoCommit(false);
    pool.setMaximumPoolSize(1);
  }

  @AfterEach
  void close() {
    pool.close();
  }

  private static void execute(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  private Connection physical() throws SQLException {
    try (Connection connection = pool.getConnection()) {
      return connection.unwrap(AccordConnection.class);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELEKT 1",
        "SELECT * FROM missing",
        "INSERT INTO doc VALUES (1, 'too long', 0)",
        "INSERT INTO doc VALUES (1, 'a', 0), (1, 'b', 0)",
        "UPDATE doc SET version = 8 WHERE id = 1 AND version = 7",
        "INSERT INTO doc (id) VALUES (1) USING TTL 5"
      })
  void aFailedStatementKeepsTheConnection(String sql) throws SQLException {
    Connection before = physical();

    try (Connection connection = pool.getConnection()) {
      assertThrows(SQLException.class, () -> execute(connection, sql));
    }

    assertThat(physical()).isSameAs(before);
  }

  @Test
  void aFailedCommitKeepsTheConnection() throws SQLException {
    Jdbc.on(db).update("INSERT INTO doc VALUES (2, 'a', 0)");
    Connection before = physical();

    try (Connection connection = pool.getConnection()) {
      execute(connection, "UPDATE doc SET version = 1 WHERE id = 2 AND version = 0");
      Jdbc.on(db).update("UPDATE doc SET version = 5 WHERE id = 2");
      assertThrows(TransactionConflictException.class, connection::commit);
    }

    assertThat(physical()).isSameAs(before);
  }

  @Test
  void theNextBorrowerInheritsNothing() throws SQLException {
    try (Connection connection = pool.getConnection()) {
      connection.setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE);
      execute(connection, "INSERT INTO doc VALUES (3, 'a', 0)");
    }

    try (Connection connection = pool.getConnection()) {
      assertThat(connection.unwrap(AccordConnection.class).inTransaction()).isFalse();
      assertThat(connection.getTransactionIsolation())
          .isEqualTo(Connection.TRANSACTION_READ_COMMITTED);
      execute(connection, "INSERT INTO doc VALUES (4, 'a', 0)");
      connection.commit();
    }
    assertThat(Jdbc.on(db).queryForList("SELECT id FROM doc WHERE id IN (3, 4)", Integer.class))
        .containsExactly(4);
  }
}
