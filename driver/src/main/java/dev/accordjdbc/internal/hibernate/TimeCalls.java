package dev.accordjdbc.internal.hibernate;

import java.util.List;
import java.util.Locale;
import org.hibernate.sql.ast.tree.SqlAstNode;
import org.jspecify.annotations.Nullable;

/**
 * SQL for HQL's {@code extract}, {@code timestampadd} and {@code timestampdiff}. A dialect cannot
 * supply it for both Hibernate 6.6 and 7, as the hooks take an enum that changed packages.
 */
final class TimeCalls {
  private TimeCalls() {}

  /** A pattern with a marker for each argument, or null for any other function. */
  static @Nullable String pattern(String function, List<? extends SqlAstNode> arguments) {
    return switch (function) {
      case "extract" -> extract(unit(arguments));
      case "timestampadd" -> add(unit(arguments));
      case "timestampdiff" -> "timestampdiff('" + span(unit(arguments)) + "',?2,?3)";
      default -> null;
    };
  }

  private static String extract(String field) {
    return field.equals("epoch") ? "floor(date_part('epoch',?2))" : "date_part('" + field + "',?2)";
  }

  /** Seconds may come with a fraction, and the driver adds only whole units. */
  private static String add(String unit) {
    return span(unit).equals("second")
        ? "timestampadd('millisecond',cast((?2)*1000.0 as bigint),?3)"
        : "timestampadd('" + span(unit) + "',cast(?2 as bigint),?3)";
  }

  private static String span(String unit) {
    return switch (unit) {
      case "native" -> "nanosecond";
      case "epoch" -> "second";
      default -> unit;
    };
  }

  private static String unit(List<? extends SqlAstNode> arguments) {
    SqlAstNode first = arguments.get(0);
    try {
      return ((Enum<?>) first.getClass().getMethod("getUnit").invoke(first))
          .name()
          .toLowerCase(Locale.ROOT);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("This release of Hibernate passes units of time in an unknown way", e);
    }
  }
}
