package dev.accordjdbc.internal.jdbc.meta;

import java.util.ArrayList;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Which names a metadata call asks about. Names match in the letter case that they are stored in.
 */
public final class NamePattern {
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
    List<String> parts = new ArrayList<>();
    StringBuilder part = new StringBuilder();
    StringBuilder literal = new StringBuilder();
    boolean anyCharacter = false;
    for (PrimitiveIterator.OfInt points = pattern.codePoints().iterator(); points.hasNext(); ) {
      int point = points.nextInt();
      if (point == '%') {
        parts.add(part.toString());
        part.setLength(0);
      } else if (point == '_') {
        anyCharacter = true;
        part.append('.');
      } else {
        String character =
            Character.toString(point == '\\' && points.hasNext() ? points.nextInt() : point);
        literal.append(character);
        part.append(Pattern.quote(character));
      }
    }
    parts.add(part.toString());
    if (parts.size() == 1 && !anyCharacter) {
      return exactly(literal.toString());
    }
    return new NamePattern(null, parts.size() == 1, compile(parts).asMatchPredicate());
  }

  /** Each inner part takes its first match for good, so many % cannot make matching explode. */
  private static Pattern compile(List<String> parts) {
    StringBuilder regex = new StringBuilder(parts.get(0));
    for (int i = 1; i < parts.size(); i++) {
      if (i == parts.size() - 1) {
        regex.append(".*").append(parts.get(i));
      } else if (!parts.get(i).isEmpty()) {
        regex.append("(?>.*?").append(parts.get(i)).append(')');
      }
    }
    return Pattern.compile(regex.toString(), Pattern.DOTALL);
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
