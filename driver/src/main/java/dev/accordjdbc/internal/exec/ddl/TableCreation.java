package dev.accordjdbc.internal.exec.ddl;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.accordjdbc.internal.catalog.SqlRecord;
import dev.accordjdbc.internal.dialect.ddl.Ddl;
import dev.accordjdbc.internal.dialect.ddl.TableElements;
import dev.accordjdbc.internal.dialect.ddl.TableOptions;
import dev.accordjdbc.internal.dialect.schema.ColumnRules;
import dev.accordjdbc.internal.dialect.schema.Constraint;
import dev.accordjdbc.internal.dialect.schema.Storage;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.schema.TableName;
import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.dialect.type.Kind;
import java.util.List;

/**
 * CREATE TABLE. What the table needs is made first and the table last, with its record in the same
 * step, so that nobody can write to it unchecked.
 */
final class TableCreation {
  private static final String HIDDEN_KEY = "aj_row_id";

  private final Schema schema;

  TableCreation(Schema schema) {
    this.schema = schema;
  }

  void create(Ddl.CreateTable statement) {
    TableName name = statement.name();
    TableElements elements = statement.elements();
    if (!schema.isFree(name, statement.ifNotExists())) {
      return;
    }
    boolean severalSteps =
        elements.constraints().stream().anyMatch(c -> !(c instanceof Constraint.Check))
            || elements.columns().stream().anyMatch(column -> column.identity() != null);
    if (severalSteps) {
      schema.lock(name);
      if (!schema.isFree(name, statement.ifNotExists())) {
        return;
      }
    }
    SequenceChanges sequences = new SequenceChanges(schema);
    List<TableElements.ColumnSpec> columns = sequences.nameIdentities(name, elements.columns());
    TableElements.PrimaryKey key = elements.primaryKey();
    if (key == null) {
      columns.add(
          new TableElements.ColumnSpec(
              HIDDEN_KEY, DataType.UUID, ColumnRules.HIDDEN_KEY, null, null, ""));
      key = new TableElements.PrimaryKey(null, List.of(HIDDEN_KEY), 1);
    }
    TableOptions options = optionsOf(statement);
    Table bare = Drafts.newTable(name, columns, key, storageOf(options));
    List<Constraint> constraints =
        new ConstraintResolver(schema, bare, key.name()).resolve(elements.constraints());
    Table draft = Drafts.withConstraints(bare, constraints);
    RuleChecks.validate(
        schema, draft, columns.stream().map(TableElements.ColumnSpec::name).toList());
    SqlRecord record =
        recordOf(name, columns, key, constraints, options)
            .with(edited -> Drafts.recordKey(bare, edited));
    String body = body(columns, key);
    ConstraintChanges changes = new ConstraintChanges(schema, name);
    schema.orUndo(
        () -> {
          sequences.createIdentities(columns);
          changes.prepare(bare, constraints);
          schema.create(name, statement.ifNotExists(), body, options, record);
        },
        () -> {
          // After a lost reply the table may be there, and then it needs all of this.
          if (severalSteps && schema.find(name) == null) {
            new Dropping(schema).dropCompanions(draft);
          }
        });
    if (severalSteps) {
      changes.tellParents(constraints);
      new IndexChanges(schema).reconcile(name);
    }
  }

  static String body(List<TableElements.ColumnSpec> columns, TableElements.PrimaryKey key) {
    return columns.stream()
        .map(TableElements.ColumnSpec::toCql)
        .collect(joining(", ", "(", ", " + key.toCql() + ")"));
  }

  static SqlRecord.DeclaredColumn declared(TableElements.ColumnSpec column) {
    return new SqlRecord.DeclaredColumn(column.name(), column.rules(), null, column.remarks());
  }

  private TableOptions optionsOf(Ddl.CreateTable statement) {
    if (statement.options() != null) {
      return statement.options();
    }
    boolean counters =
        statement.elements().columns().stream().anyMatch(c -> c.type().kind() == Kind.COUNTER);
    return counters ? TableOptions.NONE : schema.transactionalOptions();
  }

  private static Storage storageOf(TableOptions options) {
    return options.mode() == null
        ? Storage.PLAIN
        : new Storage(Storage.Mode.of(options.mode()), false, 0);
  }

  private static SqlRecord recordOf(
      TableName name,
      List<TableElements.ColumnSpec> columns,
      TableElements.PrimaryKey key,
      List<Constraint> constraints,
      TableOptions options) {
    return SqlRecord.plain(requireNonNullElse(options.comment(), ""))
        .with(
            draft -> {
              columns.forEach(column -> draft.columns.add(declared(column)));
              draft.primaryKeyName = key.name();
              draft.constraints.addAll(constraints);
              ConstraintChanges.parentsOf(constraints).stream()
                  .filter(name::equals)
                  .forEach(draft.referencedBy::add);
            });
  }
}
