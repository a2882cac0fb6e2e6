package dev.accordjdbc.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class KeyspaceTest {
  @RegisterExtension static CassandraExtension db = CassandraExtension.accord();
  private static String outerKeyspace;

  @BeforeAll
  static void rememberKeyspace() {
    outerKeyspace = db.keyspace();
  }

  @AfterAll
  static void keyspaceOutlivesNestedClasses() {
    assertThat(exists(outerKeyspace)).isTrue();
  }

  @Test
  void urlNamesServerAndKeyspace() {
    assertThat(db.keyspace()).matches("keyspacetest_[0-9a-f]{12}");
    assertThat(db.url("a=b&c=d"))
        .isEqualTo(
            "jdbc:accord://" + Addresses.format(db.address()) + "/" + db.keyspace() + "?a=b&c=d");
  }

  @Test
  void givenServerRunsAccordAndKeepsNothing() {
    try (CassandraServer given = new GivenServer(db.version(), db.server().addresses())) {
      TestKeyspace keyspace = given.createKeyspace("given");
      String table = keyspace.name() + ".\"Mixed\"";
      given
          .cql()
          .execute(
              "CREATE TABLE " + table + " (k int PRIMARY KEY) WITH transactional_mode = 'full'");
      given
          .cql()
          .execute(
              "BEGIN TRANSACTION INSERT INTO " + table + " (k) VALUES (7); COMMIT TRANSACTION");
      assertThat(given.cql().execute("SELECT k FROM " + table + " WHERE k = 7").all()).hasSize(1);

      keyspace.close();

      assertThat(exists(keyspace.name())).isFalse();
    }
  }

  @Nested
  class Inner {
    @Test
    void sharesTheOuterKeyspace() {
      assertThat(db.keyspace()).isEqualTo(outerKeyspace);
    }
  }

  private static boolean exists(String keyspace) {
    return db.cql()
            .execute("SELECT * FROM system_schema.keyspaces WHERE keyspace_name = ?", keyspace)
            .one()
        != null;
  }
}
