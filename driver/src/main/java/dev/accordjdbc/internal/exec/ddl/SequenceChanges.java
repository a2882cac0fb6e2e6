package dev.accordjdbc.internal.exec.ddl;

import static java.util.Objects.requireNonNull;

import dev.accordjdbc.internal.catalog.SqlRecord;
import dev.accordjdbc.internal.dialect.ddl.Ddl;
import dev.accordjdbc.internal.dialect.ddl.SequenceClauses;
import dev.accordjdbc.internal.dialect.ddl.SequenceOptions;
import dev.accordjdbc.internal.dialect.ddl.TableElements;
import dev.accordjdbc.internal.dialect.schema.ColumnRules;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.schema.TableName;
import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.exec.Sequences;
import java.util.ArrayList;
import java.util.List;

/** Creates and alters sequences, those of identity columns too. */
final class SequenceChanges {
  private final Schema schema;

  SequenceChanges(Schema schema) {
    this.schema = schema;
  }

  void create(Ddl.CreateSequence statement) {
    SequenceOptions options = statement.clauses().create(DataType.BIGINT);
    if (schema.isFree(statement.name(), statement.ifNotExists())) {
      create(statement.name(), statement.ifNotExists(), options);
    }
  }

  void alter(TableName name, boolean ifExists, SequenceClauses clauses) {
    if (ifExists && schema.find(name) == null) {
      return;
    }
    Schema.expect(schema.catalog().require(name), Table.Sort.SEQUENCE);
    schema.edit(name, draft -> draft.sequence = clauses.alter(requireNonNull(draft.sequence)));
  }

  /** The columns, with a free name for the sequence of each identity column in its rules. */
  List<TableElements.ColumnSpec> nameIdentities(
      TableName table, List<TableElements.ColumnSpec> columns) {
    List<TableElements.ColumnSpec> named = new ArrayList<>();
    for (TableElements.ColumnSpec column : columns) {
      ColumnRules rules = column.rules();
      if (column.identity() != null) {
        String sequence =
            FreeNames.first(
                table.name(),
                List.of(column.name()),
                "seq",
                n -> schema.find(new TableName(table.keyspace(), n)) == null);
        rules = rules.withIdentity(new TableName(table.keyspace(), sequence));
      }
      named.add(
          new TableElements.ColumnSpec(
              column.name(),
              column.type(),
              rules,
              column.identity(),
              column.remarks(),
              column.cqlSuffix()));
    }
    return named;
  }

  void createIdentities(List<TableElements.ColumnSpec> columns) {
    for (TableElements.ColumnSpec column : columns) {
      if (column.identity() != null) {
        create(
            requireNonNull(column.rules().identity()),
            false,
            column.identity().create(column.type()));
      }
    }
  }

  void dropIdentity(ColumnRules rules) {
    Table sequence = rules.identity() == null ? null : schema.find(rules.identity());
    if (sequence != null && sequence.definition().sort() == Table.Sort.SEQUENCE) {
      schema.run("DROP TABLE IF EXISTS " + sequence.name().toCql());
    }
  }

  private void create(TableName name, boolean ifNotExists, SequenceOptions options) {
    schema.create(
        name,
        ifNotExists,
        Sequences.COLUMNS,
        schema.transactionalOptions(),
        SqlRecord.plain("").with(draft -> draft.sequence = options));
  }
}
