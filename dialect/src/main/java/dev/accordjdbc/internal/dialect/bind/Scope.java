package dev.accordjdbc.internal.dialect.bind;

import static java.util.stream.Collectors.joining;

import dev.accordjdbc.internal.dialect.CqlText;
import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.Lists;
import dev.accordjdbc.internal.dialect.expr.Expr;
import dev.accordjdbc.internal.dialect.plan.ResultColumn;
import dev.accordjdbc.internal.dialect.syntax.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The columns that the names of one query may refer to. */
public record Scope(List<Visible> columns) {
  public static final Scope EMPTY = new Scope(List.of());

  /**
   * A column.
   *
   * @param qualifier its alias, or its keyspace and table
   * @param bare whether its name alone finds it; not so for the two sides of USING
   */
  public record Visible(List<String> qualifier, ResultColumn column, Expr value, boolean bare) {
    boolean isIn(List<String> written) {
      int extra = qualifier.size() - written.size();
      return written.isEmpty()
          ? bare
          : extra >= 0
              && IntStream.range(0, written.size())
                  .allMatch(i -> matches(written.get(i), qualifier.get(extra + i)));
    }

    boolean isHidden() {
      return column.source() != null && column.source().rules().hidden();
    }
  }

  /** Columns that lie side by side in the row, from the offset on. */
  public static Scope of(List<String> qualifier, List<ResultColumn> columns, int offset) {
    List<Visible> visible = new ArrayList<>();
    for (ResultColumn column : columns) {
      Expr value = new Expr.ColumnRef(offset + visible.size(), column.label(), column.type());
      visible.add(new Visible(qualifier, column, value, true));
    }
    return new Scope(visible);
  }

  /**
   * The name to try when there is none exactly like this one. Tools that follow the standard quote
   * in upper case what was created without quotes, which is stored in lower case here.
   */
  static String fold(String name) {
    return name.equals(name.toUpperCase(Locale.ROOT)) ? name.toLowerCase(Locale.ROOT) : name;
  }

  static boolean matches(String written, String name) {
    return written.equals(name) || (written.equalsIgnoreCase(name) && fold(written).equals(name));
  }

  public Scope and(Scope other) {
    return new Scope(Lists.concat(columns, other.columns));
  }

  /** The same columns, of which those that pass the test need their qualifier. */
  public Scope qualifying(Predicate<Visible> test) {
    return new Scope(
        columns.stream()
            .map(c -> test.test(c) ? new Visible(c.qualifier, c.column, c.value, false) : c)
            .toList());
  }

  /** The columns as the optional side of an outer join has them. */
  Scope nullable() {
    return new Scope(
        columns.stream()
            .map(c -> new Visible(c.qualifier, c.column.asNullable(), c.value, c.bare))
            .toList());
  }

  public @Nullable Visible find(Node.Name name) {
    Visible exact = find(name, name.last());
    return exact != null ? exact : find(name, fold(name.last()));
  }

  private @Nullable Visible find(Node.Name name, String label) {
    Visible found = null;
    for (Visible candidate : columns) {
      if (candidate.column.label().equals(label) && candidate.isIn(name.qualifier())) {
        if (found != null) {
          throw Failure.SYNTAX.because(
              "The column " + name + " is ambiguous. Qualify it or give it an alias.");
        }
        found = candidate;
      }
    }
    return found;
  }

  public Visible get(Node.Name name) {
    Visible found = find(name);
    if (found == null) {
      throw unknown(name);
    }
    return found;
  }

  /** What * or table.* stands for. */
  public List<Visible> expand(Node.Star star) {
    List<Visible> found =
        columns.stream().filter(c -> c.isIn(star.qualifier()) && !c.isHidden()).toList();
    if (found.isEmpty()) {
      throw star.qualifier().isEmpty()
          ? Failure.SYNTAX.because("SELECT * needs a table in FROM.")
          : Failure.UNKNOWN_TABLE.because(
              "FROM has no table " + String.join(".", star.qualifier()) + ".");
    }
    return found;
  }

  DbException unknown(Node.Name name) {
    String tables =
        columns.stream()
            .filter(c -> !c.qualifier.isEmpty())
            .map(c -> String.join(".", c.qualifier))
            .distinct()
            .collect(joining(", "));
    String hint =
        columns.stream()
            .map(c -> c.column.label())
            .filter(label -> label.equalsIgnoreCase(name.last()) && !label.equals(name.last()))
            .findFirst()
            .map(label -> " Did you mean " + CqlText.name(label) + "?")
            .orElse("");
    return Failure.UNKNOWN_COLUMN.because(
        "There is no column " + name + (tables.isEmpty() ? "" : " in " + tables) + "." + hint);
  }
}
