package dev.accordjdbc.conformance.logictest;

import java.util.ArrayList;
import java.util.List;

/**
 * Reads the records of a sqllogictest file that apply to PostgreSQL, whose SQL the driver follows.
 */
final class LogicScript {
  private static final String DIALECT = "postgresql";

  /**
   * A statement or a query.
   *
   * @param header such as {@code statement ok} or {@code query IT rowsort}
   * @param expected one value a line, or one line with their count and hash
   */
  record Step(int line, List<String> header, String sql, List<String> expected) {
    boolean isQuery() {
      return header.get(0).equals("query");
    }
  }

  private LogicScript() {}

  static List<Step> read(String text) {
    List<String> lines = text.lines().toList();
    List<Step> steps = new ArrayList<>();
    boolean applies = true;
    for (int at = 0; at < lines.size(); at++) {
      List<String> words = List.of(lines.get(at).strip().split("\\s+", -1));
      switch (words.get(0)) {
        case "skipif" -> applies &= !words.get(1).equals(DIALECT);
        case "onlyif" -> applies &= words.get(1).equals(DIALECT);
        case "halt" -> {
          if (applies) {
            return steps;
          }
          applies = true;
        }
        case "statement", "query" -> {
          List<String> body =
              lines.subList(at + 1, lines.size()).stream()
                  .takeWhile(line -> !line.isEmpty())
                  .toList();
          List<String> sql = body.stream().takeWhile(line -> !line.equals("----")).toList();
          if (applies) {
            steps.add(
                new Step(
                    at + 1,
                    words,
                    String.join("\n", sql),
                    body.subList(Math.min(sql.size() + 1, body.size()), body.size())));
          }
          at += body.size();
          applies = true;
        }
        default -> {}
      }
    }
    return steps;
  }
}
