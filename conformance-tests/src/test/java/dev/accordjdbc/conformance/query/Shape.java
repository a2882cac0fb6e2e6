package dev.accordjdbc.conformance.query;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/**
 * A generated table. All have the same columns, and differ in their keys and indexes.
 *
 * @param key empty for a table without a primary key
 * @param partition how many of the key's columns make the partition key
 * @param descending whether the last column of the key is stored in descending order
 */
record Shape(
    String name, List<String> key, int partition, boolean descending, List<String> indexed) {
  static final List<String> COLUMNS = List.of("a", "b", "c", "s", "d");
  static final String CHECK = "c <> 7 or b > 1";

  /** One table of each kind of key, over columns and with indexes that the seed picks. */
  static List<Shape> generate(String prefix, Random random) {
    int[][] kinds = {{1, 1}, {2, 1}, {3, 1}, {3, 2}, {0, 0}};
    List<Shape> shapes = new ArrayList<>();
    for (int[] kind : kinds) {
      List<String> columns = new ArrayList<>(List.of("a", "b", "c", "s"));
      Collections.shuffle(columns, random);
      List<String> indexed = random.nextBoolean() ? List.of(columns.get(3)) : List.of();
      boolean descending = kind[0] > kind[1] && random.nextBoolean();
      shapes.add(
          new Shape(
              prefix + shapes.size(), columns.subList(0, kind[0]), kind[1], descending, indexed));
    }
    return shapes;
  }

  /** Whether only CQL can declare it, in which case it has no CHECK and no sizes. */
  boolean needsCql() {
    return partition > 1 || descending;
  }

  List<String> ddl(boolean forCassandra) {
    String rules =
        needsCql()
            ? "s varchar, d decimal" + (forCassandra ? "" : "(20, 2)")
            : "s varchar(3), d decimal(8, 2), check (" + CHECK + ")";
    String primaryKey = key.isEmpty() ? "" : ", primary key (" + String.join(", ", key) + ")";
    if (!forCassandra && Reference.isPostgres() && !key.isEmpty()) {
      // Only then does PostgreSQL check keys at the end of the statement, as the standard says.
      primaryKey += " deferrable";
    }
    String options = "";
    if (forCassandra && needsCql()) {
      List<String> clustering = key.subList(partition, key.size());
      primaryKey =
          ", primary key (("
              + String.join(", ", key.subList(0, partition))
              + "), "
              + String.join(", ", clustering)
              + ")";
      options =
          " with transactional_mode = 'full' and clustering order by ("
              + String.join(" asc, ", clustering)
              + (descending ? " desc)" : " asc)");
    }
    List<String> ddl = new ArrayList<>();
    ddl.add(
        "create table " + name + " (a int, b int, c int, " + rules + primaryKey + ")" + options);
    // H2 is the reference, and is more to be trusted without indexes.
    for (String column : forCassandra ? indexed : List.<String>of()) {
      ddl.add("create index " + name + "_" + column + " on " + name + " (" + column + ")");
    }
    return ddl;
  }
}
