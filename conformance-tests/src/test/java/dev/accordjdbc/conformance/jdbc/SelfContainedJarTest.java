package dev.accordjdbc.conformance.jdbc;

import static dev.accordjdbc.conformance.Sql.column;
import static dev.accordjdbc.conformance.Sql.execute;
import static dev.accordjdbc.conformance.Sql.fails;
import static dev.accordjdbc.conformance.Sql.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.accordjdbc.conformance.connect.Extensions;
import dev.accordjdbc.testkit.CassandraExtension;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import sqlline.SqlLine;

/** The jar that tools are given, alone beside sqlline. */
class SelfContainedJarTest {
  @RegisterExtension static CassandraExtension db = CassandraExtension.accord();

  @RegisterExtension static CassandraExtension lwt = CassandraExtension.lwt();

  private static Path jar;

  @TempDir private Path folder;

  @BeforeAll
  static void findJar() throws SQLException {
    try (Connection connection = db.connect()) {
      jar = SelfContainedJar.pathFor(connection);
    }
  }

  @Test
  void holdsNothingThatCouldClashWithAToolsOwnLibraries() throws IOException {
    try (JarFile file = new JarFile(jar.toFile())) {
      assertThat(file.stream().map(JarEntry::getName).filter(name -> !name.endsWith("/")))
          .isNotEmpty()
          .filteredOn(name -> !name.startsWith("dev/accordjdbc/") && !name.startsWith("META-INF/"))
          .isEmpty();
    }
  }

  @Test
  void sqllineListsTheSchemaRunsAScriptAndCommitsAndRollsBack() throws Exception {
    String printed =
        sqlline(
            db.url(),
            """
            CREATE TABLE account (id int PRIMARY KEY, owner varchar(20), balance decimal(10, 2));
            CREATE TABLE card (id int PRIMARY KEY, account_id int CONSTRAINT of_account REFERENCES account);
            CREATE INDEX by_owner ON account (owner);
            !dbinfo
            !tables
            !columns account
            !primarykeys account
            !importedkeys card
            !indexes account
            !autocommit off
            INSERT INTO account VALUES (1, 'ann; a', 10);
            INSERT INTO card VALUES (1, 1);
            !commit
            INSERT INTO account VALUES (2, 'bob', 20);
            !rollback
            SELECT owner, balance FROM account a JOIN card c ON c.account_id = a.id;
            !quit
            """);

    String account = "'" + db.keyspace() + "','account',";
    assertThat(printed)
        .contains(
            "Apache Cassandra",
            account + "'TABLE'",
            account + "'balance','3'",
            account + "'id','1','account_pkey'",
            "'of_account'",
            "'by_owner'",
            "'ann; a','10.00'")
        .doesNotContain("Error", "Exception", "SLF4J");
    try (Connection connection = db.connect()) {
      assertThat(column(connection, "SELECT id FROM account")).containsExactly(1);
    }
  }

  @Test
  void sqllineReadsATableOutsideAccordOnAClusterWithIt() throws Exception {
    try (Connection connection = db.connect()) {
      execute(
          connection,
          "CREATE TABLE old (id int PRIMARY KEY, name text) WITH transactional_mode = 'off'",
          "INSERT INTO old VALUES (1, 'ann')");
      connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
      assertThat(fails("42000", () -> rows(connection, "SELECT * FROM old")).getMessage())
          .contains("!isolation TRANSACTION_READ_COMMITTED");
    }
    assertThat(sqlline(db.url(), "SELECT * FROM old;\n")).contains("'1','ann'");
  }

  @Test
  void sqllineReadsWholeTablesOfAClusterWithoutAccord() throws Exception {
    String script =
        "CREATE TABLE t (id int PRIMARY KEY, name text);\nINSERT INTO t VALUES (1, 'ann');\nSELECT * FROM t;\n";
    assertThat(sqlline(lwt.url(), script)).contains("'1','ann'");
  }

  @Test
  void runsCodecsThatWereCompiledAgainstTheJavaDriver() throws Exception {
    String prefix = Extensions.class.getName() + "$";
    Path file =
        Files.writeString(
            folder.resolve("driver.conf"),
            """
        datastax-java-driver {
          basic.load-balancing-policy.class = com.datastax.oss.driver.internal.core.loadbalancing.DcInferringLoadBalancingPolicy
          accord-jdbc.custom-codecs = ["#Cents", "#Places"]
        }"""
                .replace("#", prefix));
    SelfContainedJar tool = new SelfContainedJar(jar);
    Object price = tool.load(Extensions.Money.class).getConstructor(long.class).newInstance(150);
    try (Connection connection = tool.connect(db.url("configFile=" + file));
        PreparedStatement statement = connection.prepareStatement("SELECT CAST(? AS bigint)")) {
      statement.setObject(1, price);
      ResultSet rows = statement.executeQuery();
      assertThat(rows.next()).isTrue();
      assertThat(rows.getLong(1)).isEqualTo(150);
      assertThat((Object) rows.getObject(1, price.getClass())).isEqualTo(price);
    }
    assertThat(
            fails("08001", () -> tool.connect(db.url("customCodecs=" + prefix + "Intimate")))
                .getMessage())
        .contains("Intimate", "Use the Maven artifact");
    assertThat(
            fails("08001", () -> tool.connect(db.url("customCodecs=" + prefix + "OfHidden")))
                .getMessage())
        .contains("Hidden, which is not public");
  }

  /** Runs the commands with sqlline's default settings, and returns what it printed. */
  private String sqlline(String url, String commands) throws Exception {
    Path script = Files.writeString(folder.resolve("script.sql"), commands);
    Path sqlline =
        Path.of(SqlLine.class.getProtectionDomain().getCodeSource().getLocation().toURI());

    return ChildJvm.run(
        folder,
        "-XX:TieredStopAtLevel=1",
        "-Duser.home=" + folder,
        "-cp",
        sqlline + File.pathSeparator + jar,
        SqlLine.class.getName(),
        "-u",
        url,
        "-n",
        "",
        "-p",
        "",
        "--outputformat=csv",
        "--run=" + script);
  }
}
