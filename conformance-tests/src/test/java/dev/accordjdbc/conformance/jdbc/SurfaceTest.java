package dev.accordjdbc.conformance.jdbc;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.accordjdbc.testkit.CassandraExtension;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.CallableStatement;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Calls every JDBC method, on open and on closed objects. */
class SurfaceTest {
  @RegisterExtension static CassandraExtension db = CassandraExtension.accord();

  private static final Path MANUAL = Path.of("..", "docs", "jdbc.md");
  private static final List<Class<?>> INTERFACES =
      List.of(
          Driver.class,
          Connection.class,
          Statement.class,
          PreparedStatement.class,
          CallableStatement.class,
          ResultSet.class,
          DatabaseMetaData.class,
          ResultSetMetaData.class,
          ParameterMetaData.class);

  /** Keeps the shared session open between the hundreds of connections made here. */
  private static Connection anchor;

  @BeforeAll
  static void holdSession() throws SQLException {
    anchor = db.connect();
  }

  @AfterAll
  static void releaseSession() throws SQLException {
    anchor.close();
  }

  private static Object create(Class<?> type, Connection connection) throws SQLException {
    return switch (type.getSimpleName()) {
      case "Driver" -> DriverManager.getDriver(db.url());
      case "Connection" -> connection;
      case "Statement" -> connection.createStatement();
      case "PreparedStatement" -> connection.prepareStatement("SELECT CAST(? AS int) AS a");
      case "CallableStatement" -> connection.prepareCall("SELECT CAST(? AS int) AS a");
      case "DatabaseMetaData" -> connection.getMetaData();
      case "ResultSetMetaData" -> connection.prepareStatement("SELECT 1 AS a").getMetaData();
      case "ParameterMetaData" -> connection.prepareStatement("SELECT ?").getParameterMetaData();
      default -> {
        ResultSet result = connection.createStatement().executeQuery("SELECT 1 AS a");
        result.next();
        yield result;
      }
    };
  }

  private static List<Method> methods(Class<?> type) {
    return Stream.of(type.getDeclaredMethods()).filter(method -> !method.isSynthetic()).toList();
  }

  private static String signature(Method method) {
    return Stream.of(method.getParameterTypes())
        .map(Class::getSimpleName)
        .collect(
            joining(
                ",",
                method.getDeclaringClass().getSimpleName() + "." + method.getName() + "(",
                ")"));
  }

  /** The first cells of the manual's table: * is any text, and a name alone is every overload. */
  private static List<Pattern> documentedRefusals() throws IOException {
    String section = Files.readString(MANUAL).split("## Methods that refuse", -1)[1];
    return section
        .lines()
        .filter(line -> line.startsWith("| `"))
        .flatMap(line -> Pattern.compile("`([^`]+)`").matcher(line.split("\\|", -1)[1]).results())
        .map(match -> match.group(1).contains("(") ? match.group(1) : match.group(1) + "(*)")
        .map(glob -> Pattern.compile(Pattern.quote(glob).replace("*", "\\E.*\\Q")))
        .toList();
  }

  @Test
  void theManualListsExactlyTheMethodsThatRefuse() throws Exception {
    List<Pattern> documented = documentedRefusals();
    List<String> refusing = new ArrayList<>();
    List<String> listed = new ArrayList<>();
    for (Class<?> type : INTERFACES) {
      for (Method method : methods(type)) {
        String signature = signature(method);
        Throwable failure;
        try (Connection connection = db.connect()) {
          failure = JdbcMethods.failureOf(method, create(type, connection));
        }
        if (failure != null) {
          assertThat(failure)
              .as(signature)
              .isInstanceOf(SQLException.class)
              .hasMessageNotContaining("Internal error");
        }
        if (failure instanceof SQLFeatureNotSupportedException refusal) {
          assertThat(refusal.getSQLState()).as(signature).isEqualTo("42000");
          refusing.add(signature);
        }
        if (documented.stream().anyMatch(pattern -> pattern.matcher(signature).matches())) {
          listed.add(signature);
        }
      }
    }
    assertThat(refusing).containsExactlyInAnyOrderElementsOf(listed);
    assertThat(documented)
        .allMatch(pattern -> refusing.stream().anyMatch(pattern.asMatchPredicate()));
  }

  @ParameterizedTest
  @ValueSource(
      classes = {Connection.class, Statement.class, PreparedStatement.class, ResultSet.class})
  void closedObjectsDoNothing(Class<?> type) throws Exception {
    Pattern allowed =
        Pattern.compile(
            "close|isClosed|isValid|beginRequest|endRequest|enquote.*|isSimpleIdentifier");
    try (Connection open = db.connect()) {
      Connection parent = db.connect();
      Object orphan = create(type, parent);
      parent.close();
      AutoCloseable closed = (AutoCloseable) create(type, open);
      closed.close();
      for (Method method : methods(type)) {
        for (Object target : List.of(orphan, closed)) {
          if (!allowed.matcher(method.getName()).matches()) {
            assertThat(JdbcMethods.failureOf(method, target))
                .as(signature(method))
                .isInstanceOf(SQLException.class);
          }
        }
      }
    }
  }
}
