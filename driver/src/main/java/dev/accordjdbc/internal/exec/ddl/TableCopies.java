package dev.accordjdbc.internal.exec.ddl;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.ddl.Ddl;
import dev.accordjdbc.internal.dialect.ddl.TableElements;
import dev.accordjdbc.internal.dialect.plan.QueryPlan;
import dev.accordjdbc.internal.dialect.plan.ResultColumn;
import dev.accordjdbc.internal.dialect.schema.TableName;
import dev.accordjdbc.internal.dialect.type.DataType;
import java.util.ArrayList;
import java.util.List;

/** Tables that take their shape from another table or from a query. */
final class TableCopies {
  private final Schema schema;

  TableCopies(Schema schema) {
    this.schema = schema;
  }

  void createLike(Ddl.CopyTable statement) {
    if (schema.find(statement.source()) != null && !schema.record(statement.source()).isPlain()) {
      throw Failure.NOT_SUPPORTED.because(
          "CREATE TABLE LIKE cannot copy the SQL rules of "
              + statement.source()
              + ". Write the columns out, or use CREATE TABLE AS.");
    }
    schema.runAsWritten(statement.statement());
  }

  void createAs(Ddl.CreateTableAs statement) {
    TableName name = statement.name();
    if (!schema.isFree(name, statement.ifNotExists())) {
      return;
    }
    QueryPlan plan =
        Views.plan(statement.query(), schema.catalog(), schema.session().planOptions());
    List<String> names = Views.columnNames(plan, statement.columns());
    List<TableElements.ColumnSpec> columns = new ArrayList<>();
    for (ResultColumn column : plan.columns()) {
      DataType type =
          switch (column.type().kind()) {
            case UNKNOWN -> DataType.TEXT;
            case COUNTER -> DataType.BIGINT;
            default -> column.type();
          };
      columns.add(
          new TableElements.ColumnSpec(
              names.get(columns.size()), type, Views.typeRules(column), null, null, ""));
    }
    new TableCreation(schema)
        .create(
            new Ddl.CreateTable(
                name, false, new TableElements(columns, null, List.of(), false), null));
    if (statement.withData()) {
      schema.orUndo(
          () -> schema.write("INSERT INTO " + name.toCql() + " " + statement.query().source()),
          () -> schema.run("DROP TABLE " + name.toCql()));
    }
  }
}
