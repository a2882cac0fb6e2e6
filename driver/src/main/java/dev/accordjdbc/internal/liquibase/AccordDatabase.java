package dev.accordjdbc.internal.liquibase;

import dev.accordjdbc.AccordConnection;
import dev.accordjdbc.internal.adapter.MigrationStatements;
import dev.accordjdbc.internal.adapter.Product;
import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.text.Script;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import liquibase.database.AbstractJdbcDatabase;
import liquibase.database.DatabaseConnection;
import liquibase.database.jvm.JdbcConnection;
import liquibase.exception.DatabaseException;
import liquibase.exception.LiquibaseException;
import liquibase.exception.UnexpectedLiquibaseException;
import liquibase.sql.Sql;
import liquibase.sql.visitor.SqlVisitor;
import liquibase.sqlgenerator.SqlGeneratorFactory;
import liquibase.statement.ExecutablePreparedStatement;
import liquibase.statement.SqlStatement;
import liquibase.structure.DatabaseObject;
import liquibase.structure.core.Catalog;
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
  public boolean supports(Class<? extends DatabaseObject> type) {
    return !Catalog.class.isAssignableFrom(type) && super.supports(type);
  }

  @Override
  public boolean supportsCatalogs() {
    return false;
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

  @Override
  public void execute(SqlStatement[] statements, List<SqlVisitor> visitors)
      throws LiquibaseException {
    for (SqlStatement statement : statements) {
      SqlStatement[] one = {statement};
      if (getConnection().getAutoCommit() || fitsTransaction(statement)) {
        super.execute(one, visitors);
      } else {
        commit();
        setAutoCommit(true);
        try {
          super.execute(one, visitors);
        } finally {
          setAutoCommit(false);
        }
      }
    }
  }

  private boolean fitsTransaction(SqlStatement statement) {
    if (statement instanceof ExecutablePreparedStatement) {
      return true;
    }
    Sql[] generated = SqlGeneratorFactory.getInstance().generateSql(statement, this);
    try {
      return Arrays.stream(generated)
          .flatMap(sql -> Script.split(sql.toSql()).stream())
          .allMatch(MigrationStatements::fitsTransaction);
    } catch (DbException malformed) {
      // Running it reports the fault, and what came before it is then rolled back.
      return true;
    }
  }
}
