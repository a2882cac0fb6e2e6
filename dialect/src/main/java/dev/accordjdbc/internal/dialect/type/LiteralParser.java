package dev.accordjdbc.internal.dialect.type;

import dev.accordjdbc.internal.dialect.Failure;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a CQL literal that has parts. It follows the type, so nesting is no deeper than that. */
final class LiteralParser {
  private final TextCursor cursor;

  private LiteralParser(TextCursor cursor) {
    this.cursor = cursor;
  }

  static Object parse(String text, DataType type) {
    TextCursor cursor = new TextCursor(text, Failure.INVALID_CAST, () -> "a " + type);
    Object value = new LiteralParser(cursor).composite(type);
    cursor.expectEnd();
    return Conversions.convert(value, type);
  }

  private @Nullable Object term(DataType type) {
    if (cursor.acceptWord("null")) {
      return null;
    }
    if (!type.arguments().isEmpty()) {
      return composite(type);
    }
    if (cursor.at('\'') || cursor.at('"')) {
      return cursor.quoted(cursor.at('"') ? '"' : '\'');
    }
    String bare = cursor.until(",:]})", "a value");
    return type.kind() == Kind.TIMESTAMP && bare.matches("-?\\d+")
        ? ScalarParser.parse(bare, DataType.BIGINT)
        : bare;
  }

  private Object composite(DataType type) {
    List<DataType> types = type.arguments();
    List<@Nullable Object> parts = new ArrayList<>();
    Map<Object, @Nullable Object> entries = new LinkedHashMap<>();
    switch (type.kind()) {
      case MAP ->
          items(
              '{',
              '}',
              () -> entry(entries, Composites.present(term(types.get(0)), type), types.get(1)));
      case UDT ->
          items(
              '{',
              '}',
              () -> {
                int field =
                    Composites.fieldIndex(
                        cursor.at('"') ? cursor.quoted('"') : cursor.until(":,}", "a field name"),
                        type);
                entry(entries, type.fieldNames().get(field), types.get(field));
              });
      case TUPLE ->
          items(
              '(',
              ')',
              () -> {
                if (parts.size() == types.size()) {
                  throw cursor.expected("no more fields");
                }
                parts.add(term(types.get(parts.size())));
              });
      default -> {
        boolean braces = cursor.at('{');
        items(braces ? '{' : '[', braces ? '}' : ']', () -> parts.add(term(types.get(0))));
      }
    }
    return type.kind() == Kind.MAP || type.kind() == Kind.UDT ? entries : parts;
  }

  private void entry(Map<Object, @Nullable Object> entries, Object key, DataType valueType) {
    if (entries.containsKey(key)) {
      throw cursor.expected("each key only once");
    }
    cursor.expect(':');
    entries.put(key, term(valueType));
  }

  private void items(char open, char close, Runnable item) {
    cursor.expect(open);
    if (!cursor.accept(close)) {
      do {
        item.run();
      } while (cursor.accept(','));
      cursor.expect(close);
    }
  }
}
