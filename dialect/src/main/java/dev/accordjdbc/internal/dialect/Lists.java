package dev.accordjdbc.internal.dialect;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Short work on short lists, for the code that runs for every new statement. A stream allocates
 * several hundred bytes before its first element. No result may be changed.
 */
public final class Lists {
  private Lists() {}

  public static <T, R> List<R> map(List<T> list, Function<? super T, ? extends R> function) {
    if (list.isEmpty()) {
      return List.of();
    }
    List<R> results = new ArrayList<>(list.size());
    for (int i = 0; i < list.size(); i++) {
      results.add(function.apply(list.get(i)));
    }
    return Collections.unmodifiableList(results);
  }

  public static <T> List<T> filter(List<T> list, Predicate<? super T> test) {
    if (list.isEmpty()) {
      return List.of();
    }
    List<T> kept = new ArrayList<>(list);
    kept.removeIf(test.negate());
    return Collections.unmodifiableList(kept);
  }

  public static <T> boolean all(List<T> list, Predicate<? super T> test) {
    for (int i = 0; i < list.size(); i++) {
      if (!test.test(list.get(i))) {
        return false;
      }
    }
    return true;
  }

  public static <T> List<T> concat(List<? extends T> first, List<? extends T> second) {
    List<T> both = new ArrayList<>(first.size() + second.size());
    both.addAll(first);
    both.addAll(second);
    return Collections.unmodifiableList(both);
  }
}
