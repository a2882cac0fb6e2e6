package dev.accordjdbc.conformance.logictest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/** A result, written as SQLite's own runner writes it. */
final class LogicAnswer {
  private LogicAnswer() {}

  /** The values in the order and form in which the step expects them. */
  static List<String> of(ResultSet result, LogicScript.Step step) throws SQLException {
    String types = step.header().get(1);
    String sort = step.header().size() > 2 ? step.header().get(2) : "nosort";
    int width = result.getMetaData().getColumnCount();
    List<String[]> rows = new ArrayList<>();
    while (result.next()) {
      String[] row = new String[width];
      for (int i = 0; i < width; i++) {
        row[i] = text(result, i + 1, i < types.length() ? types.charAt(i) : 'T');
      }
      rows.add(row);
    }
    if (sort.equals("rowsort")) {
      rows.sort(Arrays::compare);
    }
    Stream<String> all = rows.stream().flatMap(Arrays::stream);
    List<String> values = (sort.equals("valuesort") ? all.sorted() : all).toList();
    boolean hashed =
        step.expected().size() == 1 && step.expected().get(0).contains(" values hashing to ");
    return hashed ? List.of(values.size() + " values hashing to " + md5(values)) : values;
  }

  private static String text(ResultSet result, int column, char type) throws SQLException {
    Object value = result.getObject(column);
    if (value == null) {
      return "NULL";
    }
    if (type == 'T') {
      String text = result.getString(column);
      return text.isEmpty() ? "(empty)" : text.replaceAll("[^ -~]", "@");
    }
    // SQLite reads text that is no number as 0, and cuts the fraction off where it wants an
    // integer.
    BigDecimal number =
        value instanceof String text && !text.matches("-?\\d+")
            ? BigDecimal.ZERO
            : result.getBigDecimal(column);
    return number
        .setScale(type == 'I' ? 0 : 3, type == 'I' ? RoundingMode.DOWN : RoundingMode.HALF_UP)
        .toPlainString();
  }

  private static String md5(List<String> values) {
    try {
      MessageDigest digest = MessageDigest.getInstance("MD5");
      values.forEach(value -> digest.update((value + "\n").getBytes(UTF_8)));
      return HexFormat.of().formatHex(digest.digest());
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError(e);
    }
  }
}
