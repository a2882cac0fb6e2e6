package dev.accordjdbc.internal.flyway;

import dev.accordjdbc.internal.adapter.Product;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Types;
import java.util.regex.Pattern;
import org.flywaydb.core.api.ResourceProvider;
import org.flywaydb.core.api.configuration.Configuration;
import org.flywaydb.core.internal.database.base.BaseDatabaseType;
import org.flywaydb.core.internal.database.base.Database;
import org.flywaydb.core.internal.exception.FlywaySqlException;
import org.flywaydb.core.internal.jdbc.JdbcConnectionFactory;
import org.flywaydb.core.internal.jdbc.StatementInterceptor;
import org.flywaydb.core.internal.parser.Parser;
import org.flywaydb.core.internal.parser.ParsingContext;

/** The entry point that Flyway finds by service loading. */
public final class AccordDatabaseType extends BaseDatabaseType {
  @Override
  public String getName() {
    return Product.DATABASE_NAME;
  }

  /** Ahead of Flyway's own Cassandra module, which goes by the product name alone. */
  @Override
  public int getPriority() {
    return 2;
  }

  @Override
  public int getNullType() {
    return Types.NULL;
  }

  @Override
  public boolean handlesJDBCUrl(String url) {
    return Product.ownsUrl(url);
  }

  @Override
  public String getDriverClass(String url, ClassLoader classLoader) {
    return Product.DRIVER_CLASS;
  }

  /** Covers the passwords of key stores too. */
  @Override
  public Pattern getJDBCCredentialsPattern() {
    return Pattern.compile("(?i)password=([^&]*)");
  }

  @Override
  public boolean handlesDatabaseProductNameAndVersion(
      String name, String version, Connection connection) {
    try {
      return name.startsWith(Product.DATABASE_NAME) && Product.ownsConnection(connection);
    } catch (SQLException e) {
      throw new FlywaySqlException("Unable to read the name of the driver", e);
    }
  }

  @Override
  public Database<?> createDatabase(
      Configuration configuration,
      JdbcConnectionFactory connections,
      StatementInterceptor interceptor) {
    return new FlywayDatabase(configuration, connections, interceptor);
  }

  @Override
  public Parser createParser(
      Configuration configuration, ResourceProvider resources, ParsingContext context) {
    return new MigrationParser(configuration, context);
  }
}
