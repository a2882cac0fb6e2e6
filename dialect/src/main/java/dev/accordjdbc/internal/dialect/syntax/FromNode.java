package dev.accordjdbc.internal.dialect.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What FROM reads, as it was written. */
public sealed interface FromNode {
  /** A table, a view, or a query named by WITH. */
  record Named(List<String> parts, @Nullable Alias alias) implements FromNode {
    /** The name that qualifies its columns. */
    public String label() {
      return alias != null ? alias.name() : parts.get(parts.size() - 1);
    }
  }

  record Derived(QueryNode query, @Nullable Alias alias) implements FromNode {}

  /** A query that may read the columns of what comes before it in FROM. */
  record Lateral(QueryNode query, @Nullable Alias alias) implements FromNode {}

  /** A join, which keeps the unmatched rows of neither, one or both of its sides. */
  record Joined(
      FromNode left,
      FromNode right,
      boolean keepsLeft,
      boolean keepsRight,
      @Nullable Node on,
      List<String> using,
      boolean natural)
      implements FromNode {
    public static Joined cross(FromNode left, FromNode right) {
      return new Joined(left, right, false, false, null, List.of(), false);
    }
  }

  /** Another name for a table and, if given, for its first columns. */
  record Alias(String name, List<String> columns) {}
}
