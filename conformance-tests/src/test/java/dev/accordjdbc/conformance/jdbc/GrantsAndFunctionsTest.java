package dev.accordjdbc.conformance.jdbc;

import static dev.accordjdbc.conformance.Sql.execute;
import static org.assertj.core.api.Assertions.assertThat;

import dev.accordjdbc.testkit.CassandraVersion;
import dev.accordjdbc.testkit.LocalCluster;
import dev.accordjdbc.testkit.TestKeyspace;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The listings that need a server with authorization and user-defined functions turned on. */
@Tag("long")
class GrantsAndFunctionsTest {
  private static LocalCluster cluster;
  private static String keyspace;
  private static String url;
  private static Connection admin;

  @BeforeAll
  static void startServer() throws SQLException {
    cluster =
        LocalCluster.builder(CassandraVersion.V5_0)
            .yaml("authenticator", "PasswordAuthenticator")
            .yaml("authorizer", "CassandraAuthorizer")
            .yaml("user_defined_functions_enabled", true)
            .start();
    TestKeyspace created = cluster.createKeyspace("grants");
    keyspace = created.name();
    url = created.url();
    admin = DriverManager.getConnection(url, "cassandra", "cassandra");
  }

  @AfterAll
  static void stopServer() throws SQLException {
    try (LocalCluster stopping = cluster) {
      admin.close();
    }
  }

  @Test
  void aRoleSeesItsOwnGrantsAndASuperuserSeesAll() throws SQLException {
    execute(
        admin,
        "CREATE TABLE t (id int PRIMARY KEY)",
        "CREATE ROLE ann WITH LOGIN = true AND PASSWORD = 'secret'",
        "GRANT SELECT ON KEYSPACE " + keyspace + " TO ann",
        "GRANT MODIFY ON " + keyspace + ".t TO ann");
    List<String> anns = List.of("ann|DELETE|NO", "ann|INSERT|NO", "ann|SELECT|NO", "ann|UPDATE|NO");
    String shown = "GRANTEE PRIVILEGE IS_GRANTABLE";
    try (Connection ann = DriverManager.getConnection(url, "ann", "secret")) {
      assertThat(
              MetaDataTest.pick(ann.getMetaData().getTablePrivileges(null, keyspace, "%"), shown))
          .isEqualTo(anns);
      assertThat(
              MetaDataTest.pick(
                  ann.getMetaData().getColumnPrivileges(null, keyspace, "t", "id"), shown))
          .isEqualTo(anns);
    }
    assertThat(
            MetaDataTest.pick(admin.getMetaData().getTablePrivileges(null, keyspace, "t"), shown))
        .containsAll(anns)
        .contains("cassandra|DROP|YES");
  }

  @Test
  void functionsAndAggregatesAreListedWithTheirArguments() throws SQLException {
    execute(
        admin,
        "CREATE FUNCTION plus (total bigint, n int) CALLED ON NULL INPUT RETURNS bigint LANGUAGE java AS 'return total + n;'",
        "CREATE AGGREGATE total (int) SFUNC plus STYPE bigint INITCOND 0");
    DatabaseMetaData meta = admin.getMetaData();
    assertThat(MetaDataTest.pick(meta.getFunctions(null, keyspace, "%"), "SPECIFIC_NAME"))
        .containsExactly("plus(bigint, int)", "total(int)");
    assertThat(
            MetaDataTest.pick(
                meta.getFunctionColumns(null, keyspace, "plus", "%"),
                "ORDINAL_POSITION COLUMN_NAME TYPE_NAME"))
        .containsExactly("0||bigint", "1|total|bigint", "2|n|int");
  }
}
