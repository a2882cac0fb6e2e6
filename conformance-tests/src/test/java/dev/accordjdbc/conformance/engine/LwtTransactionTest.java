package dev.accordjdbc.conformance.engine;

import static dev.accordjdbc.conformance.Sql.fails;
import static dev.accordjdbc.conformance.Sql.rows;
import static dev.accordjdbc.conformance.Sql.update;
import static org.assertj.core.api.Assertions.assertThat;

import dev.accordjdbc.testkit.CassandraExtension;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class LwtTransactionTest extends TransactionContract {
  @RegisterExtension static final CassandraExtension DB = CassandraExtension.lwt();

  @Override
  CassandraExtension db() {
    return DB;
  }

  @Test
  void aSecondPartitionOrTableIsRefusedAndTheTransactionLivesOn() throws SQLException {
    set(tx, 1, 11);
    assertThat(
            fails("42000", () -> update(tx, "INSERT INTO item (p, id) VALUES (-1, 1)"))
                .getMessage())
        .contains("two partitions", "transactional_mode");
    assertThat(
            fails("42000", () -> update(tx, "INSERT INTO stamped (id) VALUES (?)", p)).getMessage())
        .contains("item", "stamped");
    tx.commit();
    assertThat(read(1)).isEqualTo(11);
    assertThat(rows(other, "SELECT id FROM item WHERE p = -1")).isEmpty();
  }

  @Test
  void aReadThatCannotBeCheckedNeverForbidsAWrite() throws SQLException {
    rows(tx, "SELECT note FROM stamped WHERE id = 77777");
    items(tx);
    set(tx, 1, 11);
    insert(other, 3, 30);
    tx.commit();
    assertThat(read(1)).isEqualTo(11);
  }

  @Test
  void aNullInARowOfNullsCannotBeGuardedAndIsRefused() throws SQLException {
    update(other, "INSERT INTO stamped (id) VALUES (?)", p);
    assertThat(
            fails(
                    "42000",
                    () ->
                        update(
                            other,
                            "UPDATE stamped SET note = 'a' WHERE id = ? AND note IS NULL",
                            p))
                .getMessage())
        .contains("all NULL");
    assertThat(update(other, "UPDATE stamped SET note = 'a' WHERE id = ?", p)).isOne();
  }
}
