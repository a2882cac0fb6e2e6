package dev.accordjdbc.internal.dialect.bind;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.access.TableAccess;
import dev.accordjdbc.internal.dialect.expr.Coalesce;
import dev.accordjdbc.internal.dialect.expr.Comparison;
import dev.accordjdbc.internal.dialect.expr.Expr;
import dev.accordjdbc.internal.dialect.plan.ResultColumn;
import dev.accordjdbc.internal.dialect.query.Relation;
import dev.accordjdbc.internal.dialect.query.SelectBlock;
import dev.accordjdbc.internal.dialect.query.Source;
import dev.accordjdbc.internal.dialect.query.TableRelation;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.syntax.FromNode;
import dev.accordjdbc.internal.dialect.syntax.Node;
import dev.accordjdbc.internal.dialect.syntax.Parsed;
import dev.accordjdbc.internal.dialect.syntax.QueryNode;
import dev.accordjdbc.internal.dialect.syntax.StatementNode;
import dev.accordjdbc.internal.dialect.text.Lexer;
import dev.accordjdbc.internal.dialect.type.DataType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Binds one FROM clause, giving each relation its place in the row. */
public final class FromBinder {
  private static final int MAX_VIEW_DEPTH = 32;

  /** A part of FROM, and the names that it brings. */
  public record Part(Source source, Scope scope) {}

  /** Columns of one table, of which its primary key decides the others. */
  private record Dependency(BitSet key, BitSet columns) {}

  private final Environment environment;
  private final @Nullable List<String> locked;
  private final List<Dependency> dependencies = new ArrayList<>();
  private final Set<String> labels = new HashSet<>();
  private int width;

  /** Takes the tables named by FOR UPDATE: null without it, and empty for all. */
  public FromBinder(Environment environment, @Nullable List<String> locked) {
    this.environment = environment;
    this.locked = locked;
  }

  public int width() {
    return width;
  }

  /** Whether rows that agree on the given columns agree on this one too. */
  boolean isDecided(int column, BitSet given) {
    return dependencies.stream()
        .anyMatch(d -> d.columns.get(column) && d.key.stream().allMatch(given::get));
  }

  /** Refuses FOR UPDATE OF a table that is not there. */
  void checkLocked() {
    for (String name : locked == null ? List.<String>of() : locked) {
      if (labels.stream().noneMatch(label -> Scope.matches(name, label))) {
        throw Failure.UNKNOWN_TABLE.because("FOR UPDATE names " + name + ", which is not in FROM.");
      }
    }
  }

  public Part bind(FromNode node) {
    return bind(node, Scope.EMPTY);
  }

  /** Takes the names that came before it in FROM, which a LATERAL query may use. */
  private Part bind(FromNode node, Scope before) {
    if (node instanceof FromNode.Joined joined) {
      return join(joined, before);
    }
    if (node instanceof FromNode.Lateral lateral) {
      FromNode.Alias alias = lateral.alias();
      boolean lock = environmentOf(alias == null ? "" : alias.name()).locked();
      environment.binding().countRelation();
      Correlation correlation = new Correlation(new ExpressionBinder(environment, before));
      Relation rows =
          QueryBinder.bind(lateral.query(), environment.with(correlation).locking(lock));
      return leaf(rows, List.of(), alias, correlation.arguments());
    }
    if (node instanceof FromNode.Derived derived) {
      FromNode.Alias alias = derived.alias();
      Environment inner = environmentOf(alias == null ? "" : alias.name());
      return leaf(QueryBinder.bind(derived.query(), inner), List.of(), alias);
    }
    FromNode.Named named = (FromNode.Named) node;
    Environment inner = environmentOf(named.label());
    Environment.NamedQuery query =
        named.parts().size() == 1 ? environment.named().get(named.parts().get(0)) : null;
    if (query != null) {
      return leaf(query.read(inner), named.parts(), named.alias());
    }
    return table(environment.table(named.parts()), named.alias(), inner);
  }

  /** The table that a statement writes to. */
  public Part target(Table table, FromNode.@Nullable Alias alias) {
    return table(table, alias, environment);
  }

  private Environment environmentOf(String label) {
    labels.add(label);
    boolean named =
        locked != null
            && (locked.isEmpty() || locked.stream().anyMatch(name -> Scope.matches(name, label)));
    return environment.locking(environment.locked() || named);
  }

  private Part table(Table table, FromNode.@Nullable Alias alias, Environment inner) {
    List<String> qualifier = List.of(table.name().keyspace(), table.name().name());
    String viewSql = table.definition().viewSql();
    if (viewSql != null) {
      return leaf(view(table, viewSql, inner), qualifier, alias);
    }
    BitSet key = new BitSet();
    int offset = width;
    table.primaryKey().forEach(column -> key.set(offset + column.index()));
    boolean pushDown = environment.binding().options().pushDown();
    Part part =
        leaf(
            new TableRelation(new TableAccess.Target(table, inner.locked(), pushDown)),
            qualifier,
            alias);
    dependencies.add(new Dependency(key, part.source.columns()));
    return part;
  }

  /** A view's columns were fixed when it was made, so a * in its query may give more by now. */
  private static Relation view(Table view, String sql, Environment reader) {
    if (reader.viewDepth() >= MAX_VIEW_DEPTH) {
      throw Failure.LIMIT.because(
          "The view "
              + view
              + " reads itself, or lies more than "
              + MAX_VIEW_DEPTH
              + " views deep.");
    }
    Parsed<StatementNode> parsed = Parsed.statement(Lexer.statement(sql));
    if (!(parsed.tree() instanceof QueryNode query) || !parsed.parameterNames().isEmpty()) {
      throw Failure.SYNTAX.because("The view " + view + " is not a query without parameters.");
    }
    Relation rows = QueryBinder.bind(query, reader.inView(view, parsed.literals()));
    if (rows.columns().size() < view.columns().size()) {
      throw Failure.UNKNOWN_COLUMN.because(
          "The tables of the view " + view + " have lost a column. Create it again.");
    }
    List<Expr> outputs = rows.references().subList(0, view.columns().size());
    List<ResultColumn> columns =
        view.columns().stream()
            .map(
                c ->
                    new ResultColumn(c.name(), outputs.get(c.index()).type(), true, view.name(), c))
            .toList();
    return SelectBlock.project(rows, columns, outputs);
  }

  private Part leaf(Relation relation, List<String> qualifier, FromNode.@Nullable Alias alias) {
    return leaf(relation, qualifier, alias, List.of());
  }

  private Part leaf(
      Relation relation,
      List<String> qualifier,
      FromNode.@Nullable Alias alias,
      List<Expr> arguments) {
    List<ResultColumn> columns =
        alias == null
            ? relation.columns()
            : QueryBinder.rename(relation.columns(), alias.columns());
    Scope scope = Scope.of(alias == null ? qualifier : List.of(alias.name()), columns, width);
    Source source = new Source.Leaf(relation, width, columns.size(), arguments);
    width += columns.size();
    return new Part(source, scope);
  }

  private Part join(FromNode.Joined node, Scope before) {
    Part left = bind(node.left(), before);
    Part right = bind(node.right(), before.and(left.scope));
    boolean plannedApart =
        node.keepsRight() || (node.keepsLeft() && right.source instanceof Source.Join);
    if ((plannedApart && !right.source.requires().isEmpty())
        || (node.keepsRight() && !left.source.requires().isEmpty())) {
      throw Failure.NOT_SUPPORTED.because(
          "LATERAL cannot read across a RIGHT or FULL join, or out of the parentheses after a LEFT JOIN.");
    }
    Scope leftScope = node.keepsRight() ? left.scope.nullable() : left.scope;
    Scope rightScope = node.keepsLeft() ? right.scope.nullable() : right.scope;
    Scope both = leftScope.and(rightScope);
    ExpressionBinder binder = new ExpressionBinder(environment, both);
    List<Expr> on = new ArrayList<>(binder.conditions(node.on()));
    List<Scope.Visible> merged = new ArrayList<>();
    List<Scope.Visible> replaced = new ArrayList<>();
    for (String name : node.natural() ? sharedNames(leftScope, rightScope) : node.using()) {
      Scope.Visible a = leftScope.get(new Node.Name(List.of(name)));
      Scope.Visible b = rightScope.get(new Node.Name(List.of(name)));
      on.add(new PredicateBinder(binder).compare(Comparison.Test.EQUAL, a.value(), b.value()));
      merged.add(merge(node, a, b, binder.typing()));
      replaced.addAll(List.of(a, b));
    }
    Source source =
        node.keepsRight() && !node.keepsLeft()
            ? new Source.Join(right.source, left.source, true, false, on)
            : new Source.Join(left.source, right.source, node.keepsLeft(), node.keepsRight(), on);
    return new Part(source, new Scope(merged).and(both.qualifying(replaced::contains)));
  }

  /** The one column that USING makes of two. */
  private static Scope.Visible merge(
      FromNode.Joined node, Scope.Visible a, Scope.Visible b, Typing typing) {
    if (node.keepsLeft() && node.keepsRight()) {
      List<Expr> values = typing.unify(List.of(a.value(), b.value()));
      DataType type = values.get(0).type();
      return new Scope.Visible(
          List.of(),
          ResultColumn.computed(a.column().label(), type),
          new Coalesce(values, type),
          true);
    }
    Scope.Visible kept = node.keepsRight() ? b : a;
    return new Scope.Visible(List.of(), kept.column(), kept.value(), true);
  }

  private static List<String> sharedNames(Scope left, Scope right) {
    List<String> shared = new ArrayList<>(names(left));
    shared.retainAll(names(right));
    return shared;
  }

  private static List<String> names(Scope scope) {
    return scope.expand(new Node.Star(List.of())).stream().map(c -> c.column().label()).toList();
  }
}
