package dev.accordjdbc.internal.flyway;

import static java.util.Objects.requireNonNullElse;

import dev.accordjdbc.AccordConnection;
import dev.accordjdbc.internal.dialect.CqlText;
import java.sql.Connection;
import java.sql.SQLException;
import org.flywaydb.core.api.configuration.Configuration;
import org.flywaydb.core.internal.database.base.Database;
import org.flywaydb.core.internal.database.base.Table;
import org.flywaydb.core.internal.exception.FlywaySqlException;
import org.flywaydb.core.internal.jdbc.JdbcConnectionFactory;
import org.flywaydb.core.internal.jdbc.StatementInterceptor;

/** The cluster as Flyway sees it. */
final class FlywayDatabase extends Database<FlywayConnection> {
  FlywayDatabase(
      Configuration configuration,
      JdbcConnectionFactory connections,
      StatementInterceptor interceptor) {
    super(configuration, connections, interceptor);
  }

  @Override
  protected FlywayConnection doGetConnection(Connection connection) {
    return new FlywayConnection(this, connection);
  }

  /** The driver has already refused a server that it cannot work with. */
  @Override
  public void ensureSupported(Configuration configuration) {}

  @Override
  public boolean supportsDdlTransactions() {
    return false;
  }

  @Override
  public boolean supportsMultiStatementTransactions() {
    try {
      return rawMainJdbcConnection.unwrap(AccordConnection.class).isAccordEnabled();
    } catch (SQLException e) {
      throw new FlywaySqlException("Unable to find out whether Accord is enabled", e);
    }
  }

  /**
   * Flyway records a migration before it commits it, and here a commit can fail. On one connection
   * the record is part of that commit.
   */
  @Override
  public boolean useSingleConnection() {
    return true;
  }

  @Override
  protected String doGetCurrentUser() throws SQLException {
    return requireNonNullElse(super.doGetCurrentUser(), "");
  }

  @Override
  public String doQuote(String identifier) {
    return CqlText.name(identifier);
  }

  @Override
  public String getBooleanTrue() {
    return "TRUE";
  }

  @Override
  public String getBooleanFalse() {
    return "FALSE";
  }

  @Override
  public boolean catalogIsSchema() {
    return false;
  }

  @Override
  public String getRawCreateScript(Table table, boolean baseline) {
    return """
        CREATE TABLE %s (
          installed_rank INT PRIMARY KEY,
          version VARCHAR(50),
          description VARCHAR(200) NOT NULL,
          type VARCHAR(20) NOT NULL,
          script VARCHAR(1000) NOT NULL,
          checksum INT,
          installed_by VARCHAR(100) NOT NULL,
          installed_on TIMESTAMP DEFAULT CURRENT_TIMESTAMP NOT NULL,
          execution_time INT NOT NULL,
          success BOOLEAN NOT NULL);
        %s"""
        .formatted(table, baseline ? getBaselineStatement(table) : "");
  }
}
