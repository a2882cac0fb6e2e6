package dev.accordjdbc.internal.options;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.DefaultConsistencyLevel;
import dev.accordjdbc.internal.dialect.Failure;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A connection option. This list feeds the URL, {@code getPropertyInfo}, the data source and the
 * table in the manual.
 *
 * @param <T> the type of its value
 */
public final class Option<T> {
  /** What a versioned statement does when it matches no row. */
  public enum StaleVersion {
    THROW,
    COUNT
  }

  /** Whether auto-commit writes by key are checked. */
  public enum Writes {
    CHECKED,
    BLIND
  }

  /** Whether an auto-commit statement too big for one commit may run in pieces. */
  public enum Bulk {
    ATOMIC,
    NON_ATOMIC
  }

  /** Which nodes coordinate Accord's work. */
  public enum AccordRouting {
    SINGLE,
    TOKEN
  }

  /** Whether a statement may read a whole table. */
  public enum Scans {
    ALLOW,
    REFUSE
  }

  /** Whether new UNIQUE and FOREIGN KEY constraints are enforced or only recorded. */
  public enum ConstraintMode {
    ENFORCED,
    DECLARED
  }

  private static final List<Option<?>> ALL = new ArrayList<>();

  public static final Option<String> USER =
      define("user", Syntax.TEXT, null, "The role to sign in as.");
  public static final Option<String> PASSWORD =
      define("password", Syntax.SECRET, null, "The role's password.");
  public static final Option<String> LOCAL_DATACENTER =
      define(
          "localDatacenter",
          Syntax.TEXT,
          null,
          "The data centre whose nodes get requests. By default, that of the hosts in the URL.");
  public static final Option<Duration> CONNECT_TIMEOUT =
      define(
          "connectTimeout",
          Syntax.DURATION,
          "5s",
          "The longest wait for each step of connecting to one node.");
  public static final Option<Duration> REQUEST_TIMEOUT =
      define(
          "requestTimeout",
          Syntax.DURATION,
          "12s",
          "The longest wait for one reply. Keep it above the server's own timeouts.");
  public static final Option<Boolean> KEEP_ALIVE =
      define(
          "keepAlive",
          Syntax.FLAG,
          "false",
          "Turns on TCP keep-alive. Idle connections send heartbeats either way.");
  public static final Option<Boolean> TCP_NO_DELAY =
      define("tcpNoDelay", Syntax.FLAG, "true", "Turns off Nagle's algorithm.");
  public static final Option<Path> CONFIG_FILE =
      define(
          "configFile",
          Syntax.PATH,
          null,
          "A configuration file of the Cassandra Java driver. Options given here win over it.");
  public static final Option<Path> SECURE_CONNECT_BUNDLE =
      define(
          "secureConnectBundle",
          Syntax.PATH,
          null,
          "A secure connect bundle, which supplies the hosts and the TLS keys.");

  public static final Option<Boolean> ENABLE_SSL =
      define(
          "enableSsl",
          Syntax.FLAG,
          null,
          "Connects with TLS. By default, on if a trust store or key store is given.");
  public static final Option<Boolean> HOSTNAME_VERIFICATION =
      define(
          "hostnameVerification",
          Syntax.FLAG,
          "true",
          "Checks that a node's certificate names the node.");
  public static final Option<Path> TRUST_STORE =
      define(
          "trustStore",
          Syntax.PATH,
          null,
          "The certificates to trust, as PEM, PKCS #12 or JKS. By default, the JVM's.");
  public static final Option<String> TRUST_STORE_PASSWORD =
      define("trustStorePassword", Syntax.SECRET, null, "The trust store's password.");
  public static final Option<Path> KEY_STORE =
      define(
          "keyStore", Syntax.PATH, null, "The client's certificate and key, as PKCS #12 or JKS.");
  public static final Option<String> KEY_STORE_PASSWORD =
      define("keyStorePassword", Syntax.SECRET, null, "The password of the key store and its key.");

  public static final Option<ConsistencyLevel> CONSISTENCY =
      define(
          "consistency",
          levels(false),
          "LOCAL_QUORUM",
          "The level of reads and writes. On Accord tables, local levels are raised to QUORUM.");
  public static final Option<ConsistencyLevel> SERIAL_CONSISTENCY =
      define("serialConsistency", levels(true), "SERIAL", "The level of lightweight transactions.");
  public static final Option<Boolean> VALIDATE_READS =
      define(
          "validateReads",
          Syntax.FLAG,
          "true",
          "Has a READ_COMMITTED commit check every keyed read, not only the rows that it writes or locks.");
  public static final Option<Set<String>> VERSION_COLUMNS =
      define(
          "versionColumns",
          Syntax.NAMES,
          "version,lock_version,row_version",
          "The columns that make an UPDATE or DELETE versioned. Empty for none.");
  public static final Option<StaleVersion> ON_STALE_VERSION =
      define(
          "onStaleVersion",
          words(StaleVersion.values()),
          "throw",
          "Whether a versioned statement that matches no row throws or returns a count of 0.");
  public static final Option<Writes> WRITES =
      define(
          "writes",
          words(Writes.values()),
          "checked",
          "With blind, auto-commit INSERT, and UPDATE and DELETE by key alone, check nothing, as in CQL.");
  public static final Option<Bulk> BULK =
      define(
          "bulk",
          words(Bulk.values()),
          "atomic",
          "With nonAtomic, an auto-commit statement too big for one commit runs in pieces.");
  public static final Option<ConstraintMode> CONSTRAINTS =
      define(
          "constraints",
          words(ConstraintMode.values()),
          "enforced",
          "With declared, DDL records UNIQUE and FOREIGN KEY as metadata only, which needs no Accord.");
  public static final Option<Boolean> COMMIT_RECEIPTS =
      define(
          "commitReceipts",
          Syntax.FLAG,
          "true",
          "Records each Accord commit in a table of the driver's, so that a lost reply can be resolved.");
  public static final Option<Duration> COMMIT_RESOLUTION_TIMEOUT =
      define(
          "commitResolutionTimeout",
          Syntax.DURATION,
          "60s",
          "How long to ask about a commit whose reply was lost before calling its outcome unknown.");
  public static final Option<Integer> COMMIT_LANES =
      define(
          "commitLanes",
          Syntax.number(1, 1024),
          "16",
          "The most Accord blocks in flight in a keyspace. Commits that wait share a block.");
  public static final Option<AccordRouting> ACCORD_ROUTING =
      define(
          "accordRouting",
          words(AccordRouting.values()),
          "single",
          "With single, all clients in a data centre use the same coordinator for Accord, which"
              + " avoids stalls of Cassandra 6.0-alpha2. With token, a replica of each key.");
  public static final Option<Boolean> PREPARE_BLOCKS =
      define(
          "prepareBlocks",
          Syntax.FLAG,
          "false",
          "Prepares the Accord blocks that recur instead of sending their text.");

  public static final Option<Integer> MAX_TRANSACTION_ROWS =
      define(
          "maxTransactionRows",
          Syntax.number(1, Integer.MAX_VALUE),
          "2000",
          "The most rows that one commit checks or writes, the driver's own included.");
  public static final Option<Long> MAX_TRANSACTION_BYTES =
      define("maxTransactionBytes", Syntax.BYTES, "4MiB", "The most data that one commit sends.");
  public static final Option<Integer> MAX_REMEMBERED_ROWS =
      define(
          "maxRememberedRows",
          Syntax.number(1, Integer.MAX_VALUE),
          "100000",
          "The most rows that a transaction remembers having read.");
  public static final Option<Long> QUERY_MEMORY =
      define(
          "queryMemory",
          Syntax.BYTES,
          "64MiB",
          "The most that one statement holds in memory to sort, group and join.");
  public static final Option<Integer> FETCH_SIZE =
      define(
          "fetchSize",
          Syntax.number(1, Integer.MAX_VALUE),
          "5000",
          "Rows a page, unless the statement sets its own.");
  public static final Option<Scans> SCANS =
      define(
          "scans",
          words(Scans.values()),
          "allow",
          "With refuse, SQL that would read a whole table fails.");
  public static final Option<Boolean> PUSH_DOWN =
      define(
          "pushDown",
          Syntax.FLAG,
          "true",
          "With false, every table is scanned and filtered in the driver. For checking the planner.");

  public static final Option<Path> COPY_DIRECTORY =
      define(
          "copyDirectory",
          Syntax.PATH,
          null,
          "The only folder whose files COPY may read and write. Without it, COPY is off.");

  public static final Option<List<String>> CUSTOM_CODECS =
      define(
          "customCodecs",
          Syntax.CLASSES,
          null,
          "TypeCodec classes of the Cassandra Java driver, separated by commas, for setObject and getObject.");

  /** A class name, or the instance that came in the properties. */
  public static final Option<Object> LISTENER =
      define(
          "listener",
          new Syntax<Object>("a class name", List.of(), String::strip),
          null,
          "An AccordListener class with a public constructor that takes nothing.");

  private final int index;
  private final String name;
  private final Syntax<T> syntax;
  private final @Nullable String defaultText;
  private final @Nullable T defaultValue;
  private final String description;

  private Option(String name, Syntax<T> syntax, @Nullable String defaultText, String description) {
    this.index = ALL.size();
    this.name = name;
    this.syntax = syntax;
    this.defaultText = defaultText;
    this.defaultValue = defaultText == null ? null : syntax.parser().apply(defaultText);
    this.description = description;
  }

  private static <T> Option<T> define(
      String name, Syntax<T> syntax, @Nullable String defaultText, String description) {
    Option<T> option = new Option<>(name, syntax, defaultText, description);
    ALL.add(option);
    return option;
  }

  private static Syntax<ConsistencyLevel> levels(boolean serial) {
    return Syntax.oneOf(
        Stream.<ConsistencyLevel>of(DefaultConsistencyLevel.values())
            .filter(level -> level.isSerial() == serial)
            .toList(),
        ConsistencyLevel::name);
  }

  /** Spells NON_ATOMIC as nonAtomic. */
  private static <E extends Enum<E>> Syntax<E> words(E[] values) {
    return Syntax.oneOf(
        List.of(values),
        value ->
            Pattern.compile("_(.)")
                .matcher(value.name().toLowerCase(Locale.ROOT))
                .replaceAll(match -> match.group(1).toUpperCase(Locale.ROOT)));
  }

  public static List<Option<?>> all() {
    return Collections.unmodifiableList(ALL);
  }

  public String name() {
    return name;
  }

  public String description() {
    return description;
  }

  /** The default as a URL would give it, or null if there is none. */
  public @Nullable String defaultText() {
    return defaultText;
  }

  /** Every valid value if there are few; otherwise empty. */
  public List<String> choices() {
    return syntax.choices();
  }

  /** Whether its value must never be shown. */
  public boolean isSecret() {
    return syntax.equals(Syntax.SECRET);
  }

  /** The value that the text stands for. */
  public T parse(String text) {
    // After a wrong separator the next option would be lost, and shown even if it is a password.
    if (!isSecret() && OptionNames.anyAssignedIn(text)) {
      throw Failure.CANNOT_CONNECT.because(
          "The value of " + name + " runs into another option. Separate options with &.");
    }
    try {
      return syntax.parser().apply(text);
    } catch (IllegalArgumentException e) {
      throw Failure.CANNOT_CONNECT.because(
          "Option " + name + " is " + Url.quote(text) + " but must be " + syntax.expected() + ".");
    }
  }

  int index() {
    return index;
  }

  @Nullable T defaultValue() {
    return defaultValue;
  }

  @Override
  public String toString() {
    return name;
  }
}
