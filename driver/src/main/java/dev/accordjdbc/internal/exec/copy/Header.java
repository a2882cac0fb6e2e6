package dev.accordjdbc.internal.exec.copy;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.type.ValueText;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides which field of a file goes to which column. */
final class Header {
  private Header() {}

  /**
   * A column, or null to leave the field out, for each field of a file whose first row names them.
   */
  static List<@Nullable Column> byName(
      List<@Nullable String> names, List<Column> columns, CopyOptions options) {
    List<@Nullable Column> fields = new ArrayList<>();
    for (String name : withoutBlankEnd(names)) {
      Column column = find(name, columns);
      if (options.skipColumns().contains(fold(name))) {
        fields.add(null);
      } else if (column == null) {
        throw Failure.UNKNOWN_COLUMN.because(
            "The header names "
                + ValueText.describe(name)
                + ", but the columns are "
                + list(columns)
                + ". "
                + requireNonNullElse(
                    delimiterHint(names),
                    "SKIPCOLS leaves a field out, and SKIPLINES the lines above the header."));
      } else if (fields.contains(column)) {
        throw Failure.INVALID_DATA.because("The header names " + column.name() + " twice.");
      } else {
        fields.add(column);
      }
    }
    return fields;
  }

  /** A list of columns wins over the header's names, unless it would plainly mix them up. */
  static void checkOrder(List<@Nullable String> names, List<Column> listed) {
    for (int i = 0; i < Math.min(names.size(), listed.size()); i++) {
      Column named = find(requireNonNullElse(names.get(i), ""), listed);
      if (named != null && !named.equals(listed.get(i))) {
        throw Failure.INVALID_DATA.because(
            "The header has "
                + named.name()
                + " where the statement lists "
                + listed.get(i).name()
                + ". Leave out the list to match fields by name.");
      }
    }
  }

  static boolean looksLikeOne(List<@Nullable String> fields, List<Column> columns) {
    return withoutBlankEnd(fields).stream().filter(name -> find(name, columns) != null).count() * 2
        > fields.size();
  }

  /** What to do about a row that is one field because it has another delimiter, if it is. */
  static @Nullable String delimiterHint(List<@Nullable String> fields) {
    String text = requireNonNullElse(fields.get(0), "");
    return Stream.of("\t", ";", "|", ",")
        .filter(text::contains)
        .findFirst()
        .map(
            found ->
                "If fields are separated by '%1$s', add DELIMITER = '%1$s'."
                    .formatted(found.replace("\t", "\\t")))
        .orElse(null);
  }

  static String list(List<Column> columns) {
    return columns.stream().map(Column::name).collect(joining(", "));
  }

  /** "First Name" is first_name. */
  static String fold(String name) {
    return name.replaceAll("(?U)[\\s_-]", "").toLowerCase(Locale.ROOT);
  }

  private static @Nullable Column find(String written, List<Column> columns) {
    String name = SpreadsheetText.restore(written);
    List<Column> found = columns.stream().filter(column -> column.name().equals(name)).toList();
    if (found.isEmpty()) {
      found = columns.stream().filter(column -> fold(column.name()).equals(fold(name))).toList();
    }
    return found.size() == 1 ? found.get(0) : null;
  }

  /** Spreadsheets write the empty columns that were ever touched. */
  private static List<String> withoutBlankEnd(List<@Nullable String> fields) {
    int end = fields.size();
    while (end > 0 && CsvRecords.isBlank(fields.get(end - 1))) {
      end--;
    }
    return fields.subList(0, end).stream().map(name -> requireNonNullElse(name, "")).toList();
  }
}
