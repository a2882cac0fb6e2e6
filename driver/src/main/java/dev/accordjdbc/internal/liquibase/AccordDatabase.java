package dev.accordjdbc.internal.liquibase;

import dev.accordjdbc.AccordConnection;
import dev.accordjdbc.internal.adapter.Product;
import java.sql.SQLException;
import liquibase.CatalogAndSchema;
import liquibase.database.AbstractJdbcDatabase;
import liquibase.database.DatabaseConnection;
import liquibase.database.jvm.JdbcConnection;
import liquibase.exception.DatabaseException;
import liquibase.exception.UnexpectedLiquibaseException;
import liquibase.structure.DatabaseObject;
import org.jspecify.annotations.Nullable;

/**
 * The cluster as Liquibase sees it. With Accord a change set's data changes share a transaction,
 * and DDL commits what came before it, as on MySQL. Without Accord each statement commits alone.
 */
public final class AccordDatabase extends AbstractJdbcDatabase {
  private static final int CQL_PORT = 9042;

  public AccordDatabase() {
    unquotedObjectsAreUppercased = false;
    sequenceNextValueFunction = "NEXT VALUE FOR %s";
    setCurrentDateTimeFunction("CURRENT_TIMESTAMP");
  }

  @Override
  public String getShortName() {
    return "accord";
  }

  @Override
  protected String getDefaultDatabaseProductName() {
    return Product.DATABASE_NAME;
  }

  @Override
  public int getPriority() {
    return PRIORITY_DATABASE + 1;
  }

  @Override
  public boolean isCorrectDatabaseImplementation(DatabaseConnection connection)
      throws DatabaseException {
    return Product.ownsUrl(connection.getURL());
  }

  @Override
  public @Nullable String getDefaultDriver(String url) {
    return Product.ownsUrl(url) ? Product.DRIVER_CLASS : null;
  }

  @Override
  public Integer getDefaultPort() {
    return CQL_PORT;
  }

  @Override
  public boolean supportsInitiallyDeferrableColumns() {
    return false;
  }

  @Override
  public boolean supportsTablespaces() {
    return false;
  }

  @Override
  public boolean supportsDropTableCascadeConstraints() {
    return true;
  }

  @Override
  public boolean supportsCreateIfNotExists(Class<? extends DatabaseObject> type) {
    return true;
  }

  @Override
  public CatalogAndSchema.CatalogAndSchemaCase getSchemaAndCatalogCase() {
    return CatalogAndSchema.CatalogAndSchemaCase.LOWER_CASE;
  }

  /** Liquibase reads this as "run change sets in transactions". */
  @Override
  public boolean supportsDDLInTransaction() {
    try {
      return getConnection() instanceof JdbcConnection jdbc
          && jdbc.getUnderlyingConnection().unwrap(AccordConnection.class).isAccordEnabled();
    } catch (SQLException e) {
      throw new UnexpectedLiquibaseException(e);
    }
  }
}
