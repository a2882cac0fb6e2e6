package dev.accordjdbc.conformance.cql;

import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;

/** Makes CQL writes to one partition, whose key is left as #. */
final class RandomCql {
  private static final List<List<String>> EDITS =
      List.of(
          List.of("l = l + [$n, $n]", "l = [$n] + l", "l = l - [$n]", "l += [$n]"),
          List.of("s = s + {$t, $t}", "s = s - {$t}", "s = s - {$t}, s = s + {$t}", "s += {}"),
          List.of(
              "m[$t] = $n",
              "m[$t] = null",
              "m = m + {$t: $n}",
              "m = m - {$t}",
              "m['a'] = $n, m['b'] = $n"),
          List.of("u.zip = $n", "u.city = $t, u.zip = null"));
  private static final List<String> VALUES =
      List.of("n = $n", "n = null", "t = $t", "st = $n", "st = null");
  private static final List<String> CONDITIONS =
      List.of(
          "n = $n",
          "n = null",
          "n != $n",
          "n != null",
          "n < $n",
          "n >= $n",
          "n in ($n, null)",
          "t > $t",
          "st = $n",
          "st = null",
          "l = []",
          "l != [$n]",
          "l contains $n",
          "s = {$t}",
          "s = null",
          "s contains $t",
          "m[$t] = $n",
          "m[$t] = null",
          "m contains key $t",
          "m contains $n",
          "u.zip = $n",
          "u.city != $t",
          "u = null");
  private static final List<String> OTHERS =
      List.of(
          "insert into w (p, c, kept, n, l, u) values (#, 1, 1, $n, [$n], {city: $t}) if not exists",
          "delete from w where p = # and c = 1 if exists",
          "update w set s = {$t}, n = $n where p = # and c = 1 if exists",
          "update w set st = $n where p = # if st = $n",
          "update w set st = $n where p = # if st = null",
          "update w set st = $n where p = # and c = 2 if n = null",
          "delete m[$t], n from w where p = # and c = 0",
          "delete u.zip from w where p = # and c = 0 if t != $t",
          "begin batch insert into w (p, c, kept, t) values (#, 1, 1, $t); update w set l = l + [$n] where p = # and c = 0; apply batch");

  private RandomCql() {}

  static String write(Random random) {
    String edit =
        "update w set "
            + pick(random, pick(random, EDITS))
            + (random.nextBoolean() ? ", " + pick(random, VALUES) : "")
            + " where p = # and c = 0";
    String cql =
        switch (random.nextInt(4)) {
          case 0 -> edit;
          case 1 -> edit + " if " + pick(random, CONDITIONS);
          case 2 -> edit + " if " + pick(random, CONDITIONS) + " and " + pick(random, CONDITIONS);
          default -> pick(random, OTHERS);
        };
    return Pattern.compile("\\$[nt]")
        .matcher(cql)
        .replaceAll(
            hole ->
                hole.group().equals("$n")
                    ? "" + random.nextInt(3)
                    : pick(random, List.of("'a'", "'b'")));
  }

  private static <T> T pick(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
