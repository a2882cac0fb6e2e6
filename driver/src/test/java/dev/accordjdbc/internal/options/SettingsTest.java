package dev.accordjdbc.internal.options;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import dev.accordjdbc.internal.dialect.DbException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
  private static final String SECRET = "s3cr3t";

  private static Settings parse(String afterScheme) {
    return Settings.parse("jdbc:accord://" + afterScheme, null);
  }

  private static Properties properties(Map<String, Object> values) {
    Properties properties = new Properties();
    properties.putAll(values);
    return properties;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      db                        | db:9042
      DB:9142/Shop/             | db:9142/shop
      a, b:1 ,a/%22Shop%22?     | a:9042,b:1/%22Shop%22
      a--b--c:9142/shop         | a:9142,b:9142,c:9142/shop
      a:1--b:2                  | a:1,b:2
      xn--bcher-kva.test        | xn--bcher-kva.test:9042
      [::1]:9142,[fe80::1%eth0] | [::1]:9142,[fe80::1%eth0]:9042
      /shop?FETCHSIZE=7&&       | /shop?fetchSize=7
      db?password=x&user=a%20b  | db:9042?user=a%20b
      """)
  void readsAUrlAndWritesItWithoutSecrets(String given, String clean) {
    assertThat(parse(given).url()).isEqualTo("jdbc:accord://" + clean);
    assertThat(parse(clean).url()).isEqualTo("jdbc:accord://" + clean);
  }

  @Test
  void takesAUrlAsItComesFromAFile() {
    assertThat(Settings.parse("\uFEFF JDBC:Accord://db/shop?fetchSize=7\r\n", null))
        .isEqualTo(parse("db/shop?fetchSize=7"));
    assertThat(Settings.accepts("jdbc:cassandra://db")).isFalse();
  }

  @Test
  void takesTheOptionsOfIngsWrapper() {
    Settings settings =
        parse(
            "db?consistency=local_one&serialconsistency=LOCAL_SERIAL&localdatacenter=DC1&fetchsize=10&user=u&password=a+b%26c="
                + "&enablessl=true&hostnameverification=false&requesttimeout=2500&connecttimeout=3s&keepalive=true&tcpnodelay=false&secureconnectbundle=b.zip");
    assertThat(settings.get(Option.CONSISTENCY)).isEqualTo(ConsistencyLevel.LOCAL_ONE);
    assertThat(settings.get(Option.SERIAL_CONSISTENCY)).isEqualTo(ConsistencyLevel.LOCAL_SERIAL);
    assertThat(settings.find(Option.LOCAL_DATACENTER)).isEqualTo("DC1");
    assertThat(settings.find(Option.PASSWORD)).isEqualTo("a+b&c=");
    assertThat(settings.get(Option.REQUEST_TIMEOUT)).isEqualTo(Duration.ofMillis(2500));
    assertThat(settings.get(Option.CONNECT_TIMEOUT)).isEqualTo(Duration.ofSeconds(3));
    assertThat(settings.get(Option.HOSTNAME_VERIFICATION)).isFalse();
  }

  @Test
  void readsWordsSizesAndLists() {
    Settings settings = parse("db?bulk=nonAtomic&queryMemory=2MiB&versionColumns=Rev, v");
    assertThat(settings.get(Option.BULK)).isEqualTo(Option.Bulk.NON_ATOMIC);
    assertThat(settings.get(Option.QUERY_MEMORY)).isEqualTo(2 << 20);
    assertThat(settings.get(Option.VERSION_COLUMNS)).containsExactlyInAnyOrder("rev", "v");
    assertThat(parse("db?versionColumns=").get(Option.VERSION_COLUMNS)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      db:0                              | not a number from 1 to 65535
      db:65536                          | not a number from 1 to 65535
      a,,b                              | a host is empty
      ::1                               | in brackets
      db/a/b                            | a keyspace name
      db?fetchsise=1                    | Did you mean fetchSize?
      db?colour=red                     | The options are user,
      db?retry=MyPolicy                 | could apply a write twice
      db?fetchSize=0                    | a whole number from 1
      db?fetchSize                      | has no value
      db?fetchSize=1&FetchSize=2        | given twice
      db?writes=fast                    | one of checked, blind
      db?consistency=SERIAL             | one of ANY
      db?requestTimeout=0               | from 1ms to 24h
      db?queryMemory=9999999999999999GB | a size of at least
      db?user=a;fetchSize=1             | Separate options with &
      db?localDatacenter=a?writes=blind | Separate options with &
      db?user=a&amp;fetchSize=1         | not &amp;
      u:s3cr3t@db                       | credentials go in the options
      u:s3cr3t?x@db                     | credentials go in the options
      db;password=s3cr3t                | options start with ?
      db?user=u;password=s3cr3t         | Separate options with &
      db?password=x&s3cr3t              | write & in a password as %26
      db?password=x&s3cr3t=1            | write & in a password as %26
      db?password:s3cr3t                | option password has no value
      db?pasword=s3cr3t                 | Did you mean password?
      db?password=s3cr3t%               | write % as %25
      db?password=s3cr3t%ff             | not UTF-8
      """)
  void namesTheFaultButNeverThePassword(String url, String cause) {
    DbException error = assertThrows(DbException.class, () -> parse(url));
    assertThat(error).hasMessageContaining(cause).hasMessageNotContaining(SECRET).hasNoCause();
  }

  @Test
  void propertiesWinOverTheUrlUnlessBlank() {
    Settings settings =
        Settings.parse(
            "jdbc:accord://db?user=a&fetchSize=1",
            properties(Map.of("user", "", "FETCHSIZE", 2, "password", " p ".toCharArray())));
    assertThat(settings.find(Option.USER)).isEqualTo("a");
    assertThat(settings.get(Option.FETCH_SIZE)).isEqualTo(2);
    assertThat(settings.find(Option.PASSWORD)).isEqualTo(" p ");
  }

  @Test
  void aToolsOwnPropertiesPassButASlipDoesNot() {
    Properties tools =
        properties(
            Map.of(
                "autocommit",
                "false",
                "ApplicationName",
                "x",
                "remarks",
                "true",
                "url",
                "x",
                "isolation",
                "2"));
    assertThat(Settings.parse("jdbc:accord://db", tools)).isEqualTo(parse("db"));
    assertThatThrownBy(
            () -> Settings.parse("jdbc:accord://db", properties(Map.of("enableSls", "true"))))
        .hasMessageContaining("Did you mean enableSsl?");
  }

  @Test
  void onlyTheKeyspaceMayDifferInASharedSession() {
    assertThat(parse("db/a?fetchSize=5000").withoutKeyspace())
        .isEqualTo(parse("DB:9042/b").withoutKeyspace())
        .hasSameHashCodeAs(parse("db"));
    assertThat(parse("db?user=u&password=1").withoutKeyspace())
        .isNotEqualTo(parse("db?user=u&password=2").withoutKeyspace());
  }

  @Test
  void theConfigFileFillsInWhatTheUrlLeavesOut(@TempDir Path folder) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("driver.conf"),
            "datastax-java-driver.basic { session-keyspace = Shop, request { consistency = ALL, page-size = 9, timeout = 3 seconds } }");
    Settings settings = parse("db?fetchSize=4&configFile=" + file);
    assertThat(settings.get(Option.CONSISTENCY)).isEqualTo(ConsistencyLevel.ALL);
    assertThat(settings.get(Option.REQUEST_TIMEOUT)).isEqualTo(Duration.ofSeconds(3));
    assertThat(settings.get(Option.FETCH_SIZE)).isEqualTo(4);
    assertThat(settings.keyspace()).isEqualTo("shop");
  }

  @Test
  void aBrokenConfigFileIsNamedButNotQuoted(@TempDir Path folder) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("driver.conf"), "datastax-java-driver {\n password " + SECRET + " }");
    assertThatThrownBy(() -> parse("db?configFile=" + file))
        .hasMessageContaining("line 2")
        .hasMessageNotContaining(SECRET)
        .hasNoCause();
    assertThatThrownBy(() -> parse("db?configFile=" + folder.resolve("none")))
        .hasMessageContaining("is not a file");
  }

  @Test
  void randomUrlsAreReadOrRefusedAndNeverShowThePassword() {
    List<String> pieces =
        new ArrayList<>(
            List.of(
                "db", "xn", "--", ",", ":", "9042", "/", "?", "&", "=", "%", "%22", "%00", "[::1]",
                "@", ";", " ", "\n", "\0", "é", "\"", "1e999", "-1", "ms", "true"));
    Option.all().stream()
        .filter(option -> option != Option.CONFIG_FILE)
        .forEach(option -> pieces.add("&" + option + "="));
    Random random = new Random(7);
    int accepted = 0;
    for (int i = 0; i < 20_000; i++) {
      List<String> parts =
          new ArrayList<>(
              random.ints(random.nextInt(7), 0, pieces.size()).mapToObj(pieces::get).toList());
      parts.add(random.nextInt(parts.size() + 1), "password=" + SECRET);
      String url = (random.nextBoolean() ? "db?" : "") + String.join("", parts);
      try {
        assertThat(parse(url).toString()).as(url).doesNotContain(SECRET);
        accepted++;
      } catch (DbException e) {
        assertThat(e.getMessage()).as(url).doesNotContain(SECRET);
      }
    }
    assertThat(accepted).isGreaterThan(1000);
  }

  @Test
  void refusesAnOverlongUrl() {
    assertThatThrownBy(() -> parse("a,".repeat(10_000))).hasMessageContaining("longer than");
  }
}
