package dev.accordjdbc.conformance.schema;

import static dev.accordjdbc.conformance.Sql.begin;
import static dev.accordjdbc.conformance.Sql.execute;
import static dev.accordjdbc.conformance.Sql.value;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.Test;

class SequenceTest extends SchemaFixture {
  @Test
  void valuesNeverRepeatAcrossClients() throws Exception {
    execute(c, "create sequence shared start with 1 increment by 50 cache 8");
    Queue<Long> values = new ConcurrentLinkedQueue<>();
    List<String> outcomes =
        race(
            9,
            number -> {
              try (Connection client = otherClient(number % 3)) {
                for (int i = 0; i < 60; i++) {
                  values.add((Long) value(client, "select nextval('shared')"));
                }
              }
            });
    assertThat(outcomes).containsOnly("ok");
    assertThat(values).hasSize(540).doesNotHaveDuplicates().allMatch(value -> value % 50 == 1);
  }

  @Test
  void aSequenceEndsCyclesAndRestarts() throws SQLException {
    execute(c, "create sequence s minvalue 1 maxvalue 3 start 2");
    assertThat(next("s", 2)).containsExactly(2L, 3L);
    refused("22003", "select nextval('s')");
    execute(c, "alter sequence s cycle");
    assertThat(next("s", 4)).containsExactly(1L, 2L, 3L, 1L);
    execute(c, "alter sequence s restart with 3 increment by -1");
    assertThat(next("s", 2)).containsExactly(3L, 2L);
    refused("22023", "alter sequence s increment by 1");
    refused("22023", "create sequence bad increment by 0");
    execute(c, "drop sequence s", "create sequence s");
    assertThat(next("s", 1)).containsExactly(1L);
  }

  @Test
  void aRollbackDoesNotGiveAValueBack() throws SQLException {
    execute(c, "create sequence kept no cache");
    try (Connection tx = begin(db.url())) {
      assertThat(value(tx, "select next value for kept")).isEqualTo(1L);
      tx.rollback();
    }
    assertThat(next("kept", 1)).containsExactly(2L);
  }

  private static List<Object> next(String sequence, int count) throws SQLException {
    List<Object> values = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      values.add(value(c, "select nextval('" + sequence + "')"));
    }
    return values;
  }
}
