package dev.accordjdbc.internal.dialect.ddl;

import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.schema.TableName;
import dev.accordjdbc.internal.dialect.text.StatementText;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement that changes the schema, with every table name qualified. */
public sealed interface Ddl {
  /**
   * CQL that the server gets as it was written.
   *
   * @param keyspace where its unqualified names are looked up
   */
  record Cql(String text, @Nullable String keyspace) implements Ddl {}

  /** CREATE TABLE. The options are those of a CQL WITH clause, if it has one. */
  record CreateTable(
      TableName name, boolean ifNotExists, TableElements elements, @Nullable TableOptions options)
      implements Ddl {}

  /** Cassandra 6's CREATE TABLE LIKE. */
  record CopyTable(TableName source, Cql statement) implements Ddl {}

  record CreateTableAs(
      TableName name,
      boolean ifNotExists,
      List<String> columns,
      StatementText query,
      boolean withData)
      implements Ddl {}

  record AlterTable(TableName name, boolean ifExists, List<Alteration> alterations)
      implements Ddl {}

  record CreateIndex(
      @Nullable String name,
      boolean ifNotExists,
      TableName table,
      List<String> columns,
      boolean unique)
      implements Ddl {}

  record DropIndex(TableName name, boolean ifExists, @Nullable TableName table) implements Ddl {}

  record CreateSequence(TableName name, boolean ifNotExists, SequenceClauses clauses)
      implements Ddl {}

  record AlterSequence(TableName name, boolean ifExists, SequenceClauses clauses) implements Ddl {}

  record CreateView(
      TableName name,
      boolean orReplace,
      boolean ifNotExists,
      List<String> columns,
      StatementText query)
      implements Ddl {}

  /** DROP TABLE, VIEW or SEQUENCE. */
  record Drop(Table.Sort sort, List<TableName> names, boolean ifExists, boolean cascade)
      implements Ddl {}

  record Truncate(List<TableName> names, boolean restartIdentity, boolean cascade) implements Ddl {}

  /** COMMENT ON a table or view, or on one of its columns. */
  record Comment(TableName table, @Nullable String column, String text) implements Ddl {}

  /** CREATE SCHEMA without a replication. */
  record CreateSchema(String name, boolean ifNotExists) implements Ddl {}

  record DropSchema(String name, boolean ifExists, boolean cascade) implements Ddl {}
}
