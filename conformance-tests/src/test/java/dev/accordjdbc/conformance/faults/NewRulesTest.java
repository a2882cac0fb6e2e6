package dev.accordjdbc.conformance.faults;

import static dev.accordjdbc.conformance.Sql.column;
import static dev.accordjdbc.conformance.Sql.execute;
import static dev.accordjdbc.conformance.Sql.fails;
import static dev.accordjdbc.conformance.Sql.update;
import static dev.accordjdbc.conformance.Sql.value;
import static org.assertj.core.api.Assertions.assertThat;

import dev.accordjdbc.testkit.CassandraExtension;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A rule that has been added binds a client that was paused, or that never heard of it. */
class NewRulesTest {
  @RegisterExtension static CassandraExtension db = CassandraExtension.accord();

  @ParameterizedTest
  @ValueSource(
      strings = {
        "INSERT INTO member VALUES (2, 'a')",
        "INSERT INTO member (id, email) VALUES (2, 'a') IF NOT EXISTS",
        "UPSERT INTO member VALUES (2, 'a'), (3, 'b')"
      })
  void aCommitThatWasOnItsWayCannotBreakANewUniqueConstraint(String write) throws Exception {
    try (Connection admin = db.connect();
        Rig rig = new Rig(db, "")) {
      execute(
          admin,
          "DROP TABLE IF EXISTS member",
          "CREATE TABLE member (id INT PRIMARY KEY, email TEXT)");
      Connection paused = rig.connect();
      update(paused, "INSERT INTO member VALUES (1, 'a')");
      rig.proxy.loseEvents();
      Interception held = rig.proxy.next(cql -> cql.contains("INSERT"), Fault.HOLD_REQUEST);
      Background insert = new Background(paused, () -> update(paused, write) > 0);
      held.await();

      execute(admin, "ALTER TABLE member ADD UNIQUE (email)");
      held.release();

      assertThat(insert.result().label()).isEqualTo("23505");
      assertThat(column(admin, "SELECT id FROM member")).containsExactly(1);
    }
  }

  @Test
  void aClientThatHeardNothingKeepsANewCheckAndItsReceipt() throws Exception {
    try (Connection admin = db.connect();
        Rig rig = new Rig(db, "")) {
      execute(admin, "CREATE TABLE stock (id INT PRIMARY KEY, n INT)");
      Connection deaf = rig.connect();
      update(deaf, "INSERT INTO stock VALUES (1, 5)");
      rig.proxy.loseEvents();
      Interception fence =
          rig.proxy.next(
              cql -> Steps.FENCE.test(cql) && !cql.contains("stock"), Fault.HOLD_REQUEST);
      rig.proxy.next(
          cql -> cql.contains("UPDATE") && cql.contains("stock"),
          new Fault(Fault.Delivery.AT_ONCE, Fault.Symptom.TIMEOUT_ERROR));
      Background sale =
          new Background(deaf, () -> update(deaf, "UPDATE stock SET n = n - 3 WHERE id = 1") == 1);
      fence.await();

      execute(admin, "ALTER TABLE stock ADD CHECK (n >= 0)");
      fence.release();

      assertThat(sale.result().label()).isEqualTo("committed");
      fails("23514", () -> update(deaf, "UPDATE stock SET n = n - 3 WHERE id = 1"));
      assertThat(value(admin, "SELECT n FROM stock WHERE id = 1")).isEqualTo(2);
    }
  }

  @Test
  void aClientThatKnowsOnlyTheParentsHalfOfANewForeignKeyLeavesNoOrphan() throws Exception {
    try (Connection admin = db.connect();
        Rig rig = new Rig(db, "")) {
      execute(
          admin,
          "CREATE TABLE team (id INT PRIMARY KEY)",
          "CREATE TABLE player (id INT PRIMARY KEY, team INT)",
          "INSERT INTO team VALUES (1)");
      Connection deaf = rig.connect();
      update(deaf, "INSERT INTO player VALUES (1, 1)");
      rig.proxy.loseEvents();

      execute(admin, "ALTER TABLE player ADD FOREIGN KEY (team) REFERENCES team");

      fails("23503", () -> update(deaf, "DELETE FROM team WHERE id = 1"));
      assertThat(column(admin, "SELECT id FROM team")).containsExactly(1);
    }
  }

  @Test
  void manyFirstCommitsCreateTheLaneTableOnce() throws Exception {
    try (Connection admin = db.connect();
        Rig rig = new Rig(db, "")) {
      execute(
          admin,
          "CREATE TABLE first (id INT PRIMARY KEY)",
          "DROP TABLE IF EXISTS accord_jdbc_lanes_v1");
      Predicate<String> create = cql -> cql.startsWith("CREATE TABLE");
      Interception held = rig.proxy.next(create, Fault.HOLD_REQUEST);
      List<Background> inserts = new ArrayList<>();
      for (int i = 0; i < 8; i++) {
        Connection connection = rig.connect();
        String insert = "INSERT INTO first VALUES (" + i + ")";
        inserts.add(new Background(connection, () -> update(connection, insert) == 1).parked());
      }
      held.release();

      inserts.forEach(insert -> assertThat(insert.result().label()).isEqualTo("committed"));
      assertThat(rig.proxy.count(create)).isEqualTo(1);
    }
  }
}
