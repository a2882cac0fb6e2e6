package dev.accordjdbc.internal.exec.ddl;

import dev.accordjdbc.internal.catalog.RecordFormat;
import dev.accordjdbc.internal.catalog.SqlRecord;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.ddl.Alteration;
import dev.accordjdbc.internal.dialect.ddl.Ddl;
import dev.accordjdbc.internal.dialect.ddl.TableElements;
import dev.accordjdbc.internal.dialect.ddl.TableOptions;
import dev.accordjdbc.internal.dialect.schema.Constraint;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.schema.TableName;
import dev.accordjdbc.internal.exec.constraint.Constraints;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** ALTER TABLE and COMMENT ON. The actions run one after another, each whole or not at all. */
final class TableAlteration {
  private final Schema schema;
  private final TableName name;

  TableAlteration(Schema schema, TableName name) {
    this.schema = schema;
    this.name = name;
  }

  void run(Ddl.AlterTable statement) {
    if (statement.ifExists() && schema.find(name) == null) {
      return;
    }
    schema.catalog().require(name);
    // A table that only CQL has touched has no record to guard until a rule is put on it.
    if (!schema.record(name).isPlain()) {
      schema.lock(name);
    }
    statement.alterations().forEach(this::run);
  }

  void comment(@Nullable String column, String text) {
    Table table = schema.catalog().require(name);
    if (column == null) {
      setOptions(new TableOptions(List.of(), text, null));
    } else {
      Schema.column(table, column);
      schema.editColumns(
          name,
          draft ->
              draft.column(
                  column,
                  c ->
                      new SqlRecord.DeclaredColumn(
                          column, c.rules(), c.type(), text.isEmpty() ? null : text)));
    }
  }

  private void run(Alteration alteration) {
    ColumnChanges columns = new ColumnChanges(schema, name);
    ColumnRuleChanges rules = new ColumnRuleChanges(schema, name);
    if (alteration instanceof Alteration.Add add) {
      add(add);
    } else if (alteration instanceof Alteration.DropColumn drop) {
      columns.drop(drop);
    } else if (alteration instanceof Alteration.DropConstraint drop) {
      new ConstraintChanges(schema, name).drop(drop.name(), drop.ifExists(), drop.cascade());
    } else if (alteration instanceof Alteration.RenameColumn rename) {
      columns.rename(rename);
    } else if (alteration instanceof Alteration.SetType set) {
      rules.setType(set.column(), set.type());
    } else if (alteration instanceof Alteration.SetNotNull set) {
      rules.setNotNull(set.column(), set.notNull());
    } else if (alteration instanceof Alteration.SetDefault set) {
      rules.setDefault(set.column(), set.sql());
    } else if (alteration instanceof Alteration.SetGenerated set) {
      rules.setGenerated(set.column(), set.always());
    } else if (alteration instanceof Alteration.AlterIdentity alter) {
      new SequenceChanges(schema).alter(rules.sequenceOf(alter.column()), false, alter.clauses());
    } else if (alteration instanceof Alteration.SetOptions set) {
      setOptions(set.options());
    } else {
      schema.run("ALTER TABLE " + name.toCql() + " " + ((Alteration.Cql) alteration).text());
    }
  }

  private void add(Alteration.Add add) {
    TableElements elements = add.elements();
    TableElements.PrimaryKey key = elements.primaryKey();
    if (key != null) {
      if (!elements.columns().isEmpty() || !elements.constraints().isEmpty()) {
        throw Failure.NOT_SUPPORTED.because(
            "Add a primary key by itself, on columns that the table already has.");
      }
      new PrimaryKeyAddition(schema, name).add(key);
    } else if (elements.columns().isEmpty()) {
      new ConstraintChanges(schema, name).add(elements.constraints());
    } else {
      new ColumnAddition(schema, name).add(elements, add.ifNotExists());
    }
  }

  private void setOptions(TableOptions options) {
    Table table = schema.catalog().require(name);
    if ("off".equals(options.mode()) && Constraints.anyOn(schema.session(), table)) {
      throw Failure.DEPENDED_ON.because(
          name
              + " needs Accord for its UNIQUE or FOREIGN KEY constraints, or for those that point at it. Drop them first.");
    }
    if ("mixed_reads".equals(options.mode())
        && table.definition().constraints().stream()
            .anyMatch(c -> c instanceof Constraint.ForeignKey key && key.enforced())) {
      throw Failure.DEPENDED_ON.because(
          name
              + " needs transactional_mode = 'full' for its FOREIGN KEY constraints. Drop them first.");
    }
    String comment = options.comment();
    if (comment == null) {
      schema.run("ALTER TABLE " + name.toCql() + " WITH " + String.join(" AND ", options.others()));
    } else if (schema.record(name).isPlain()) {
      schema.run(
          "ALTER TABLE "
              + name.toCql()
              + " WITH "
              + options.toCql(RecordFormat.toComment(SqlRecord.plain(comment))));
    } else {
      schema.edit(name, options, draft -> draft.remarks = comment);
    }
  }
}
