package dev.accordjdbc.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.DriverException;
import com.datastax.oss.driver.api.core.DriverTimeoutException;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Starts servers of its own, which takes minutes. */
@Tag("long")
class LocalClusterTest {
  @Test
  void threeNodesKeepDataThroughFaults() throws InterruptedException {
    List<LocalNode> nodes;
    try (LocalCluster cluster =
        LocalCluster.builder(CassandraVersion.V6_0).nodes(3).durable().start()) {
      nodes = cluster.nodes();
      String table = cluster.createKeyspace("faults").name() + ".t";
      CqlSession cql = cluster.cql();
      cql.execute(
          "CREATE TABLE " + table + " (k int PRIMARY KEY) WITH transactional_mode = 'full'");
      cluster.awaitSchemaAgreement();
      cql.execute("INSERT INTO " + table + " (k) VALUES (1)");
      SimpleStatement read = SimpleStatement.newInstance("SELECT k FROM " + table + " WHERE k = 1");
      assertThat(cql.getMetadata().getNodes()).hasSize(3);

      nodes.forEach(LocalNode::freeze);
      assertThrows(
          DriverTimeoutException.class, () -> cql.execute(read.setTimeout(Duration.ofSeconds(1))));
      nodes.forEach(LocalNode::resume);
      cluster.node(2).kill();
      assertThat(eventually(cql, read)).hasSize(1);
      cluster.restart();
      assertThat(eventually(cql, read)).hasSize(1);
    }
    assertThat(nodes).noneMatch(LocalNode::isAlive);
  }

  @Test
  void theContainerOptionsEnableAccord() {
    String[] options = ContainerServer.jvmOptions(CassandraVersion.V6_0).toArray(String[]::new);
    try (LocalCluster cluster =
        LocalCluster.builder(CassandraVersion.V6_0)
            .yaml("accord", null)
            .jvmOptions(options)
            .start()) {
      Row row =
          cluster
              .cql()
              .execute("SELECT value FROM system_views.settings WHERE name = 'accord.enabled'")
              .one();
      assertThat(row.getString(0)).isEqualTo("true");
    }
  }

  @Test
  void theSessionLogsInAsSuperuser() {
    CassandraVersion version = CassandraVersion.lwt();
    try (LocalCluster cluster =
        LocalCluster.builder(version).yaml("authenticator", "PasswordAuthenticator").start()) {
      assertThat(cluster.cql().execute("LIST ROLES").one().getString("role"))
          .isEqualTo("cassandra");
      assertThat(
              cluster.cql().execute("SELECT release_version FROM system.local").one().getString(0))
          .isEqualTo(version.release());
    }
  }

  private static List<Row> eventually(CqlSession cql, SimpleStatement read)
      throws InterruptedException {
    for (int attempt = 1; ; attempt++) {
      try {
        return cql.execute(read).all();
      } catch (DriverException e) {
        if (attempt == 120) {
          throw e;
        }
        Thread.sleep(500);
      }
    }
  }
}
