package dev.accordjdbc.internal.liquibase;

import liquibase.database.Database;
import liquibase.sqlgenerator.core.CreateDatabaseChangeLogTableGenerator;
import liquibase.statement.core.CreateDatabaseChangeLogTableStatement;
import liquibase.statement.core.CreateTableStatement;

/** Liquibase creates its history table before it takes the lock, so two processes may both try. */
public final class HistoryTableGenerator extends CreateDatabaseChangeLogTableGenerator {
  @Override
  public int getPriority() {
    return PRIORITY_DATABASE;
  }

  @Override
  public boolean supports(CreateDatabaseChangeLogTableStatement statement, Database database) {
    return database instanceof AccordDatabase;
  }

  @Override
  protected CreateTableStatement getCreateTableStatement(Database database) {
    CreateTableStatement statement = super.getCreateTableStatement(database);
    statement.setIfNotExists(true);
    return statement;
  }
}
