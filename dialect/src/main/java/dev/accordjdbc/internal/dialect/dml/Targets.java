package dev.accordjdbc.internal.dialect.dml;

import static java.util.Objects.requireNonNull;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.bind.Binding;
import dev.accordjdbc.internal.dialect.bind.Environment;
import dev.accordjdbc.internal.dialect.bind.ExpressionBinder;
import dev.accordjdbc.internal.dialect.bind.FromBinder;
import dev.accordjdbc.internal.dialect.bind.PlanFacts;
import dev.accordjdbc.internal.dialect.expr.Expr;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.syntax.FromNode;
import dev.accordjdbc.internal.dialect.syntax.Node;
import dev.accordjdbc.internal.dialect.syntax.WriteNode;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;

/** The table that a statement writes to, and the names of its columns there. */
record Targets(Table table, RowRules rules, FromBinder.Part part) {
  static Targets bind(FromNode.Named name, Environment environment, FromBinder from) {
    Table table = environment.table(name.parts());
    Table.Sort sort = table.definition().sort();
    if (sort == Table.Sort.VIEW
        || sort == Table.Sort.MATERIALIZED_VIEW
        || sort == Table.Sort.SEQUENCE) {
      throw Failure.NOT_SUPPORTED.because(
          table
              + " is a "
              + sort.name().toLowerCase(Locale.ROOT).replace('_', ' ')
              + ", and only tables can be written to.");
    }
    if (table.hasCounters()) {
      throw Failure.NOT_SUPPORTED.because(
          table
              + " has counters, which only CQL's UPDATE ... SET c = c + n or DELETE by key can change.");
    }
    return new Targets(table, new RowRules(table), from.target(table, name.alias()));
  }

  static BitSet indexes(List<Column> columns) {
    BitSet indexes = new BitSet();
    columns.forEach(column -> indexes.set(column.index()));
    return indexes;
  }

  List<Column> columns(List<Node.Name> names) {
    List<Column> columns = new ArrayList<>();
    for (Node.Name name : names) {
      Column column = requireNonNull(part.scope().get(name).column().source());
      if (columns.contains(column)) {
        throw Failure.SYNTAX.because("The column " + column.name() + " is named twice.");
      }
      columns.add(column);
    }
    return columns;
  }

  Expr value(Column column, Node value, ExpressionBinder binder) {
    return value instanceof Node.Default ? rules.defaultOf(column) : binder.valueFor(column, value);
  }

  void requireNotGenerated(Column column, String remedy) {
    if (column.rules().generatedAlways()) {
      throw Failure.GENERATED_ALWAYS.because(
          "The column " + column.name() + " of " + table + " is GENERATED ALWAYS. " + remedy);
    }
  }

  /** Binds RETURNING, which ends the binding. */
  BoundWrite.Signature sign(WriteNode node, Binding binding, PlanFacts.Rebinder rebinder) {
    return new BoundWrite.Signature(
        table, returning(node.returning()), new PlanFacts(binding, rebinder));
  }

  private List<Column> returning(List<Node> items) {
    List<Column> columns = new ArrayList<>();
    for (Node item : items) {
      if (item instanceof Node.Star star) {
        part.scope().expand(star).forEach(c -> columns.add(requireNonNull(c.column().source())));
      } else if (item instanceof Node.Name name) {
        columns.addAll(columns(List.of(name)));
      } else {
        throw Failure.NOT_SUPPORTED.because("RETURNING takes only columns of the table, or *.");
      }
    }
    return columns;
  }
}
