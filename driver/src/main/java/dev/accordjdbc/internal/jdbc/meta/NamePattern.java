package dev.accordjdbc.internal.jdbc.meta;

import dev.accordjdbc.internal.dialect.expr.LikePattern;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Which names a metadata call asks about. Names match in the letter case that they are stored in.
 */
public final class NamePattern {
  private static final Pattern ESCAPED = Pattern.compile("\\\\(.)", Pattern.DOTALL);
  private static final NamePattern ANY = new NamePattern(null, false, name -> true);

  private final @Nullable String only;
  private final boolean narrow;
  private final Predicate<String> test;

  private NamePattern(@Nullable String only, boolean narrow, Predicate<String> test) {
    this.only = only;
    this.narrow = narrow;
    this.test = test;
  }

  /** Exactly this name, or any if it is null. */
  public static NamePattern exactly(@Nullable String name) {
    return name == null ? ANY : new NamePattern(name, true, name::equals);
  }

  /** JDBC's search pattern: % for any text, _ for one character, and \ before either for itself. */
  public static NamePattern like(@Nullable String pattern) {
    if (pattern == null) {
      return ANY;
    }
    String wildcards = ESCAPED.matcher(pattern).replaceAll("");
    boolean narrow = !wildcards.contains("%");
    if (narrow && !wildcards.contains("_")) {
      return exactly(ESCAPED.matcher(pattern).replaceAll("$1"));
    }
    // An escape with nothing after it stands for itself.
    String whole = wildcards.endsWith("\\") ? pattern + "\\" : pattern;
    return new NamePattern(null, narrow, name -> LikePattern.matches(name, whole, "\\", false));
  }

  boolean matches(String name) {
    return test.test(name);
  }

  /** The one name that matches, if there is just one. */
  @Nullable String only() {
    return only;
  }

  /** Whether it has no %, as when a tool passes a name such as order_line without escaping it. */
  boolean isNarrow() {
    return narrow;
  }
}
