package dev.accordjdbc.internal.dialect.bind;

import static java.util.Objects.requireNonNull;

import dev.accordjdbc.internal.dialect.expr.Expr;
import dev.accordjdbc.internal.dialect.syntax.Node;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects the values that a subquery takes from the query around it. */
public final class Correlation {
  private final @Nullable ExpressionBinder outer;
  private final List<Expr> arguments = new ArrayList<>();

  Correlation(@Nullable ExpressionBinder outer) {
    this.outer = outer;
  }

  static Correlation none() {
    return new Correlation(null);
  }

  List<Expr> arguments() {
    return List.copyOf(arguments);
  }

  int size() {
    return arguments.size();
  }

  @Nullable Expr find(Node.Name name) {
    Expr value = outer == null ? null : outer.find(name);
    return value == null ? null : capture(value);
  }

  /** Binds the node in the outer query instead, dropping what was taken for it since the mark. */
  Expr bindOutside(Node node, int mark) {
    arguments.subList(mark, arguments.size()).clear();
    return capture(requireNonNull(outer).bind(node));
  }

  private Expr capture(Expr value) {
    if (!arguments.contains(value)) {
      arguments.add(value);
    }
    return new Expr.OuterRef(arguments.indexOf(value), value.toString(), value.type());
  }
}
