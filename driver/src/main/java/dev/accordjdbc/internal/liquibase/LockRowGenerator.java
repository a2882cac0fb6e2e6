package dev.accordjdbc.internal.liquibase;

import liquibase.database.Database;
import liquibase.sql.Sql;
import liquibase.sql.UnparsedSql;
import liquibase.sqlgenerator.SqlGeneratorChain;
import liquibase.sqlgenerator.core.InitializeDatabaseChangeLogLockTableGenerator;
import liquibase.statement.core.InitializeDatabaseChangeLogLockTableStatement;

/**
 * Creates the lock row only if it is absent. Liquibase's own way, DELETE and then INSERT, would
 * free a lock that a process started at the same moment has just taken.
 */
public final class LockRowGenerator extends InitializeDatabaseChangeLogLockTableGenerator {
  @Override
  public int getPriority() {
    return PRIORITY_DATABASE;
  }

  @Override
  public boolean supports(
      InitializeDatabaseChangeLogLockTableStatement statement, Database database) {
    return database instanceof AccordDatabase;
  }

  @Override
  @SuppressWarnings("rawtypes") // As the overridden method has it.
  public Sql[] generateSql(
      InitializeDatabaseChangeLogLockTableStatement statement,
      Database database,
      SqlGeneratorChain chain) {
    // The standard generator knows how the table's name is quoted. Its INSERT comes last.
    Sql[] standard = super.generateSql(statement, database, chain);

    return new Sql[] {
      new UnparsedSql(standard[standard.length - 1].toSql() + " ON CONFLICT DO NOTHING")
    };
  }
}
