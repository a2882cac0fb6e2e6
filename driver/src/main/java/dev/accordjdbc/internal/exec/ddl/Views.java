package dev.accordjdbc.internal.exec.ddl;

import static java.util.Objects.requireNonNull;

import dev.accordjdbc.internal.catalog.SqlRecord;
import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.ddl.Ddl;
import dev.accordjdbc.internal.dialect.ddl.TableOptions;
import dev.accordjdbc.internal.dialect.plan.PlanOptions;
import dev.accordjdbc.internal.dialect.plan.QueryPlan;
import dev.accordjdbc.internal.dialect.plan.ResultColumn;
import dev.accordjdbc.internal.dialect.schema.Catalog;
import dev.accordjdbc.internal.dialect.schema.ColumnRules;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.schema.TableName;
import dev.accordjdbc.internal.dialect.sql.SqlStatement;
import dev.accordjdbc.internal.dialect.text.Lexer;
import dev.accordjdbc.internal.dialect.text.StatementText;
import dev.accordjdbc.internal.dialect.type.SqlType;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Creates views, and keeps other changes from breaking them. */
final class Views {
  private final Schema schema;

  Views(Schema schema) {
    this.schema = schema;
  }

  static QueryPlan plan(StatementText query, Catalog catalog, PlanOptions options) {
    SqlStatement statement = SqlStatement.parse(query);
    if (!statement.isQuery() || statement.parameterCount() > 0) {
      throw Failure.SYNTAX.because("AS must be followed by a query without parameters.");
    }
    return (QueryPlan) statement.plan(catalog, options);
  }

  /** The given names, then the labels of the columns that they leave over. */
  static List<String> columnNames(QueryPlan plan, List<String> given) {
    if (given.size() > plan.columns().size()) {
      throw Failure.SYNTAX.because(
          given.size() + " columns are named, but the query has " + plan.columns().size() + ".");
    }
    Set<String> names = new LinkedHashSet<>(given);
    for (ResultColumn column : plan.columns().subList(given.size(), plan.columns().size())) {
      if (!names.add(column.label())) {
        throw Failure.SYNTAX.because(
            "The query has two columns called "
                + column.label()
                + ". Give one another name with AS.");
      }
    }
    return List.copyOf(names);
  }

  static ColumnRules typeRules(ResultColumn column) {
    return column.source() == null
        ? ColumnRules.NONE
        : SqlType.of(column.type(), column.source().rules()).rules();
  }

  void create(Ddl.CreateView statement) {
    TableName name = statement.name();
    boolean replacing = statement.orReplace() && schema.find(name) != null;
    if (!replacing && !schema.isFree(name, statement.ifNotExists())) {
      return;
    }
    QueryPlan plan = plan(statement.query(), schema.catalog(), optionsIn(name));
    List<TableName> uses = uses(plan);
    refuseOtherMeaning(statement, uses);
    List<String> names = columnNames(plan, statement.columns());
    List<SqlRecord.DeclaredColumn> columns = new ArrayList<>();
    for (ResultColumn column : plan.columns()) {
      columns.add(
          new SqlRecord.DeclaredColumn(
              names.get(columns.size()), typeRules(column), column.type().toString(), null));
    }
    Consumer<SqlRecord.Draft> define =
        draft -> {
          draft.columns.clear();
          draft.columns.addAll(columns);
          draft.view = new SqlRecord.View(statement.query().source(), uses);
        };
    if (replacing) {
      refuseReplacement(
          Schema.expect(schema.catalog().require(name), Table.Sort.VIEW), uses, columns);
      schema.edit(name, define);
    } else {
      schema.create(
          name,
          statement.ifNotExists(),
          "(aj_view int PRIMARY KEY)",
          TableOptions.NONE,
          SqlRecord.plain("").with(define));
    }
  }

  /** Drops the views that would fail or show other columns if a table became the draft. */
  void dropBrokenBy(Table draft, boolean cascade, String needed) {
    Catalog changed = Drafts.catalog(schema.catalog(), draft);
    for (TableName name : schema.catalog().viewsUsing(draft.name())) {
      Table view = schema.find(name);
      List<String> shape = view == null ? null : shape(view, schema.catalog());
      if (view != null && shape != null && !shape.equals(shape(view, changed))) {
        refuseUnless(cascade, needed, name);
        new Dropping(schema).drop(new Ddl.Drop(Table.Sort.VIEW, List.of(name), true, true));
      }
    }
  }

  static void refuseUnless(boolean cascade, String needed, TableName view) {
    if (!cascade) {
      throw Failure.DEPENDED_ON.because(
          needed + " is needed by the view " + view + ". Drop the view first.");
    }
  }

  /** Where each of a view's columns comes from, or null if its query cannot be bound. */
  private @Nullable List<String> shape(Table view, Catalog catalog) {
    try {
      StatementText query = Lexer.statement(requireNonNull(view.definition().viewSql()));
      return plan(query, catalog, optionsIn(view.name())).columns().stream()
          .limit(view.columns().size())
          .map(column -> column.table() + " " + column.label() + " " + column.type())
          .toList();
    } catch (DbException e) {
      if (!e.failure().sqlState().startsWith("42")) {
        throw e;
      }
      return null;
    }
  }

  /** A view's names are looked up in its own keyspace, which need not be the connection's. */
  private void refuseOtherMeaning(Ddl.CreateView statement, List<TableName> uses) {
    String current = schema.session().keyspace();
    if (current == null || current.equals(statement.name().keyspace())) {
      return;
    }
    List<TableName> here;
    try {
      here = uses(plan(statement.query(), schema.catalog(), schema.session().planOptions()));
    } catch (DbException e) {
      return;
    }
    if (!here.equals(uses)) {
      throw Failure.NOT_SUPPORTED.because(
          "The query of "
              + statement.name()
              + " could mean "
              + uses
              + " or "
              + here
              + ". Name the keyspace of each table.");
    }
  }

  private void refuseReplacement(
      Table view, List<TableName> uses, List<SqlRecord.DeclaredColumn> columns) {
    if (uses.contains(view.name())) {
      throw Failure.NOT_SUPPORTED.because("The view " + view + " cannot be defined by itself.");
    }
    Function<SqlRecord.DeclaredColumn, String> shape =
        column -> column.name() + " " + column.type();
    if (!columns.stream()
        .map(shape)
        .toList()
        .equals(schema.record(view.name()).columns().stream().map(shape).toList())) {
      for (TableName dependent : schema.catalog().viewsUsing(view.name())) {
        refuseUnless(false, "Each column of " + view, dependent);
      }
    }
  }

  private static List<TableName> uses(QueryPlan plan) {
    return plan.tables().stream().map(Table::name).distinct().toList();
  }

  private PlanOptions optionsIn(TableName view) {
    return new PlanOptions(view.keyspace(), Set.of(), schema.session().planOptions().pushDown());
  }
}
