package dev.accordjdbc.internal.exec.constraint;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.accordjdbc.internal.catalog.DriverNames;
import dev.accordjdbc.internal.cluster.codec.Codecs;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.type.ColumnValues;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** The bytes in a claim row. They are a stored format: see docs/schema.md. */
final class ClaimKey {
  private ClaimKey() {}

  /** The same for values that are equal in SQL, whatever the order of the columns. */
  static ByteBuffer of(ColumnSet columns, List<Object> values) {
    MessageDigest digest = DriverNames.sha256();
    add(digest, UTF_8.encode(columns.table().name().name()));
    SortedMap<String, ByteBuffer> byName = new TreeMap<>();
    for (int i = 0; i < values.size(); i++) {
      Column column = columns.columns().get(i);
      Object value = ColumnValues.canonical(values.get(i), column.type());
      byName.put(column.name(), Codecs.of(column.type()).encode(value));
    }
    byName.forEach(
        (name, value) -> {
          add(digest, UTF_8.encode(name));
          add(digest, value);
        });
    return ByteBuffer.wrap(digest.digest());
  }

  static List<ByteBuffer> encodeOwner(Table table, List<Object> key) {
    List<ByteBuffer> encoded = new ArrayList<>(key.size());
    for (int i = 0; i < key.size(); i++) {
      encoded.add(Codecs.of(table.primaryKey().get(i).type()).encode(key.get(i)));
    }
    return encoded;
  }

  static List<Object> decodeOwner(Table table, List<?> encoded) {
    List<Object> key = new ArrayList<>(encoded.size());
    for (int i = 0; i < encoded.size(); i++) {
      ByteBuffer bytes = ((ByteBuffer) encoded.get(i)).duplicate();
      key.add(requireNonNull(Codecs.of(table.primaryKey().get(i).type()).decode(bytes)));
    }
    return key;
  }

  private static void add(MessageDigest digest, ByteBuffer bytes) {
    digest.update(ByteBuffer.allocate(Integer.BYTES).putInt(bytes.remaining()).array());
    digest.update(bytes.duplicate());
  }
}
