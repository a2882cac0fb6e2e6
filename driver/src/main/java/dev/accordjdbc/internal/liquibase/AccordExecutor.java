package dev.accordjdbc.internal.liquibase;

import dev.accordjdbc.internal.adapter.MigrationStatements;
import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.text.Script;
import java.util.Arrays;
import java.util.List;
import liquibase.database.Database;
import liquibase.exception.DatabaseException;
import liquibase.executor.jvm.JdbcExecutor;
import liquibase.sql.visitor.SqlVisitor;
import liquibase.sqlgenerator.SqlGeneratorFactory;
import liquibase.statement.ExecutablePreparedStatement;
import liquibase.statement.SqlStatement;

/** Commits before a statement that cannot join the transaction, as MySQL does before DDL. */
public final class AccordExecutor extends JdbcExecutor {
  @Override
  public int getPriority() {
    return PRIORITY_SPECIALIZED;
  }

  @Override
  public boolean supports(Database candidate) {
    return candidate instanceof AccordDatabase;
  }

  @Override
  public void execute(SqlStatement statement, List<SqlVisitor> visitors) throws DatabaseException {
    if (database.getConnection().getAutoCommit() || fitsTransaction(statement)) {
      super.execute(statement, visitors);
      return;
    }
    database.commit();
    database.setAutoCommit(true);
    try {
      super.execute(statement, visitors);
    } finally {
      database.setAutoCommit(false);
    }
  }

  private boolean fitsTransaction(SqlStatement statement) {
    if (statement instanceof ExecutablePreparedStatement) {
      return true;
    }
    try {
      return Arrays.stream(SqlGeneratorFactory.getInstance().generateSql(statement, database))
          .flatMap(sql -> Script.split(sql.toSql()).stream())
          .allMatch(MigrationStatements::fitsTransaction);
    } catch (DbException malformed) {
      // Running it reports the fault, and what came before it is then rolled back.
      return true;
    }
  }
}
