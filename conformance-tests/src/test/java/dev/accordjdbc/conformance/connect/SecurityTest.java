package dev.accordjdbc.conformance.connect;

import static dev.accordjdbc.conformance.Sql.fails;
import static dev.accordjdbc.conformance.Sql.rows;
import static dev.accordjdbc.conformance.Sql.update;
import static dev.accordjdbc.conformance.Sql.value;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.accordjdbc.AccordDataSource;
import dev.accordjdbc.Transactions;
import dev.accordjdbc.conformance.jdbc.SelfContainedJar;
import dev.accordjdbc.testkit.CassandraVersion;
import dev.accordjdbc.testkit.LocalCluster;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A node that asks for passwords and grants, and on TLS for a client certificate. */
class SecurityTest {
  private static final String PASSWORD = "s3cr3t &+%é";

  @TempDir static Path folder;
  private static Certificates node;
  private static Certificates client;
  private static LocalCluster cluster;
  private static String keyspace;

  @BeforeAll
  static void start() throws Exception {
    node = Certificates.create(folder, "localhost");
    client = Certificates.create(folder, "client");
    cluster =
        LocalCluster.builder(CassandraVersion.V6_0)
            .yaml("authenticator", "PasswordAuthenticator")
            .yaml("authorizer", "CassandraAuthorizer")
            .yaml(
                "client_encryption_options",
                Map.of(
                    "enabled",
                    true,
                    "optional",
                    true,
                    "require_client_auth",
                    true,
                    "keystore",
                    node.keyStore(),
                    "keystore_password",
                    Certificates.PASSWORD,
                    "truststore",
                    client.trustStore(),
                    "truststore_password",
                    Certificates.PASSWORD))
            .jvmOptions("-Dcassandra.auth_bcrypt_gensalt_log2_rounds=4")
            .start();
    keyspace = cluster.createKeyspace("security").name();
    Stream.of(
            "CREATE ROLE app WITH LOGIN = true AND PASSWORD = '" + PASSWORD + "'",
            "CREATE TABLE %s.accounts (id int PRIMARY KEY, bal int) WITH transactional_mode = 'full'"
                .formatted(keyspace),
            "CREATE TABLE %s.salaries (id int PRIMARY KEY) WITH transactional_mode = 'full'"
                .formatted(keyspace),
            "INSERT INTO %s.accounts (id, bal) VALUES (1, 7)".formatted(keyspace),
            "GRANT SELECT ON %s.accounts TO app".formatted(keyspace),
            "GRANT MODIFY ON %s.accounts TO app".formatted(keyspace))
        .forEach(cluster.cql()::execute);
  }

  @AfterAll
  static void stop() {
    if (cluster != null) {
      cluster.close();
    }
  }

  private static String url(String host, String options) {
    return "jdbc:accord://%s:%d/%s?%s"
        .formatted(host, cluster.address().getPort(), keyspace, options);
  }

  private static String tls(Path trustStore) {
    return "trustStore="
        + trustStore
        + "&keyStore="
        + client.keyStore()
        + "&keyStorePassword="
        + Certificates.PASSWORD;
  }

  private static void assertReads(String url) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url, "app", PASSWORD)) {
      assertThat(value(connection, "SELECT bal FROM accounts WHERE id = 1")).isEqualTo(7);
    }
  }

  private static void assertRefused(
      String state, String cause, String url, String user, String password) {
    SQLException error =
        fails(state, () -> DriverManager.getConnection(url, user, password).close());
    StringWriter trace = new StringWriter();
    error.printStackTrace(new PrintWriter(trace));
    assertThat(error.getMessage()).contains(cause);
    assertThat(trace.toString()).doesNotContain("s3cr3t");
  }

  @Test
  void aPasswordInTheUrlWorksAndIsNeverShown() throws SQLException {
    String url = url("localhost", "user=app&password=s3cr3t%20%26+%25é");
    AccordDataSource source = new AccordDataSource(url);
    try (Connection connection = source.getConnection()) {
      assertThat(connection.getMetaData().getUserName()).isEqualTo("app");
      assertThat(
              List.of(
                  connection.toString(),
                  connection.getMetaData().getURL(),
                  source.toString(),
                  source.getUrl()))
          .noneMatch(text -> text.contains("s3cr3t"));
    }
  }

  @Test
  void aWrongPasswordDoesNotJoinAnOpenSession() throws SQLException {
    String url = url("localhost", "");
    try (Connection open = DriverManager.getConnection(url, "app", PASSWORD)) {
      assertRefused("28000", "The sign-in was refused", url, "app", "wrong-s3cr3t");
      assertRefused("28000", "The sign-in was refused", url, "app", null);
      assertRefused("28000", "requires a sign-in", url, null, null);
      assertThat(open.isValid(0)).isTrue();
    }
  }

  @Test
  void aMissingGrantIsNamed() throws SQLException {
    try (Connection connection =
        DriverManager.getConnection(url("localhost", ""), "app", PASSWORD)) {
      assertThat(fails("42501", () -> rows(connection, "SELECT * FROM salaries")).getMessage())
          .contains("SELECT", "salaries");
      assertThat(
              fails("42501", () -> update(connection, "UPSERT INTO salaries (id) VALUES (1)"))
                  .getMessage())
          .contains("MODIFY", "salaries");
    }
  }

  @Test
  void aRoleThatMayNotCreateTablesStillCommits() throws SQLException {
    try (Connection connection =
        DriverManager.getConnection(url("localhost", ""), "app", PASSWORD)) {
      Transactions.on(connection)
          .run(c -> update(c, "INSERT INTO accounts (id, bal) VALUES (2, 1), (3, 2)"));
      assertThat(value(connection, "SELECT sum(bal) FROM accounts WHERE id IN (2, 3)"))
          .isEqualTo(3L);
      connection.setAutoCommit(false);
      assertThat(
              fails(
                      "42501",
                      () -> rows(connection, "SELECT bal FROM accounts WHERE id = 2 FOR UPDATE"))
                  .getMessage())
          .contains("CREATE TABLE");
    }
  }

  @Test
  void connectsOverTlsWithAClientCertificate() throws SQLException {
    assertReads(url("localhost", tls(node.pem())));
    assertReads(
        url("localhost", tls(node.trustStore()) + "&trustStorePassword=" + Certificates.PASSWORD));
  }

  @Test
  void anUntrustedCertificateIsNamed() {
    assertRefused(
        "08001",
        "certificate is not trusted",
        url("localhost", tls(client.pem())),
        "app",
        PASSWORD);
    assertRefused(
        "08001", "certificate is not trusted", url("localhost", "enablessl=true"), "app", PASSWORD);
  }

  @Test
  void theHostNameIsCheckedUnlessTurnedOff() throws SQLException {
    assertRefused(
        "08001", "hostnameVerification", url("127.0.0.1", tls(node.pem())), "app", PASSWORD);
    assertReads(url("127.0.0.1", tls(node.pem()) + "&hostnameVerification=false"));
  }

  @Test
  void aMissingClientCertificateIsNamed() {
    assertRefused(
        "08001", "set keyStore", url("localhost", "trustStore=" + node.pem()), "app", PASSWORD);
  }

  @Test
  void aStoreThatCannotBeReadIsNamed() {
    assertRefused(
        "08001",
        "keyStorePassword",
        url("localhost", "keyStore=" + client.keyStore() + "&keyStorePassword=no-s3cr3t"),
        "app",
        PASSWORD);
    assertRefused(
        "08001",
        "trustStorePassword",
        url("localhost", "trustStore=" + node.trustStore()),
        "app",
        PASSWORD);
    assertRefused(
        "08001",
        "none.pem",
        url("localhost", "trustStore=" + folder.resolve("none.pem")),
        "app",
        PASSWORD);
  }

  @Test
  void theConfigFileSuppliesHostsAndAnAuthProvider() throws Exception {
    Path file =
        Files.writeString(
            folder.resolve("driver.conf"),
            """
        datastax-java-driver {
          basic.contact-points = ["127.0.0.1:%d"]
          basic.session-keyspace = %s
          advanced.auth-provider { class = PlainTextAuthProvider, username = app, password = "%s" }
        }"""
                .formatted(cluster.address().getPort(), keyspace, PASSWORD));
    try (Connection connection = DriverManager.getConnection("jdbc:accord://?configFile=" + file)) {
      assertThat(value(connection, "SELECT bal FROM accounts WHERE id = 1")).isEqualTo(7);
    }
  }

  @Test
  void signsInWithTheApplicationsOwnAuthProvider() throws Exception {
    Path file =
        Files.writeString(
            folder.resolve("vault.conf"),
            "datastax-java-driver.advanced.auth-provider.class = \""
                + Extensions.Vault.class.getName()
                + "\"");
    String url = url("localhost", "configFile=" + file);
    try {
      System.setProperty(Extensions.Vault.PASSWORD, "wrong-s3cr3t");
      assertRefused("28000", "The sign-in was refused", url, null, null);
      System.setProperty(Extensions.Vault.PASSWORD, PASSWORD);
      try (Connection connection = DriverManager.getConnection(url)) {
        assertThat(value(connection, "SELECT bal FROM accounts WHERE id = 1")).isEqualTo(7);
        try (Connection tool =
            new SelfContainedJar(SelfContainedJar.pathFor(connection)).connect(url)) {
          assertThat(value(tool, "SELECT bal FROM accounts WHERE id = 1")).isEqualTo(7);
        }
      }
    } finally {
      System.clearProperty(Extensions.Vault.PASSWORD);
    }
  }

  /** A small HTTPS server plays the cloud's metadata service, and the node its proxy. */
  @Test
  void connectsWithASecureConnectBundle() throws Exception {
    UUID hostId = cluster.cql().getMetadata().getNodes().keySet().iterator().next();
    byte[] metadata =
        """
        {"contact_info": {"local_dc": "datacenter1", "contact_points": ["%s"], "sni_proxy_address": "localhost:%d"}}"""
            .formatted(hostId, cluster.address().getPort())
            .getBytes(UTF_8);
    HttpsServer service =
        HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    service.setHttpsConfigurator(new HttpsConfigurator(node.serverContext()));
    service.createContext(
        "/metadata",
        exchange -> {
          exchange.sendResponseHeaders(200, metadata.length);
          exchange.getResponseBody().write(metadata);
          exchange.close();
        });
    service.start();
    try {
      assertReads(
          "jdbc:accord:///"
              + keyspace
              + "?secureconnectbundle="
              + bundle(service.getAddress().getPort()));
    } finally {
      service.stop(0);
    }
    assertRefused(
        "08001",
        "secureConnectBundle",
        "jdbc:accord://?secureConnectBundle=" + node.pem(),
        "app",
        PASSWORD);
  }

  private static Path bundle(int port) throws IOException {
    String config =
        """
        {"host": "localhost", "port": %d, "keyStorePassword": "%s", "trustStorePassword": "%2$s"}"""
            .formatted(port, Certificates.PASSWORD);
    Map<String, byte[]> entries =
        Map.of(
            "config.json",
            config.getBytes(UTF_8),
            "identity.jks",
            Files.readAllBytes(client.keyStore()),
            "trustStore.jks",
            Files.readAllBytes(node.trustStore()));
    Path file = folder.resolve("bundle.zip");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
      for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
        zip.putNextEntry(new ZipEntry(entry.getKey()));
        zip.write(entry.getValue());
      }
    }
    return file;
  }
}
