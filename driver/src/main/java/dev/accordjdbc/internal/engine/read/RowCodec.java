package dev.accordjdbc.internal.engine.read;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.accordjdbc.internal.cluster.codec.Codec;
import dev.accordjdbc.internal.cluster.codec.Codecs;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Table;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Encodes and decodes the columns of one table. A stored row is its cells' bytes by index. */
public final class RowCodec {
  private static final LoadingCache<Table, RowCodec> BY_TABLE =
      Caffeine.newBuilder().weakKeys().executor(Runnable::run).build(RowCodec::new);

  private final Codec[] codecs;
  private final int[] key;
  private final BitSet keys = new BitSet();
  private final BitSet statics = new BitSet();
  private final BitSet regulars = new BitSet();

  private RowCodec(Table table) {
    codecs = table.columns().stream().map(column -> Codecs.of(column.type())).toArray(Codec[]::new);
    key = table.primaryKey().stream().mapToInt(Column::index).toArray();
    for (Column column : table.columns()) {
      BitSet group =
          column.isKey() ? keys : column.role() == Column.Role.STATIC ? statics : regulars;
      group.set(column.index());
    }
  }

  public static RowCodec of(Table table) {
    return BY_TABLE.get(table);
  }

  public @Nullable ByteBuffer encode(int column, @Nullable Object value) {
    return codecs[column].encode(value);
  }

  public @Nullable Object decode(int column, @Nullable ByteBuffer bytes) {
    return bytes == null ? null : codecs[column].decode(bytes);
  }

  /** Decodes every cell that is there. */
  public @Nullable Object[] decode(@Nullable ByteBuffer[] stored) {
    @Nullable Object[] row = new Object[stored.length];
    for (int i = 0; i < row.length; i++) {
      row[i] = decode(i, stored[i]);
    }
    return row;
  }

  /** Encodes a primary key, or its first columns. */
  public List<ByteBuffer> encodeKey(List<Object> values) {
    List<ByteBuffer> bytes = new ArrayList<>(values.size());
    for (int i = 0; i < values.size(); i++) {
      bytes.add(requireNonNull(encode(key[i], values.get(i))));
    }
    return bytes;
  }

  /** The key of a stored row; only its partition key if it holds static values alone. */
  public List<Object> decodeKey(@Nullable ByteBuffer[] stored) {
    List<Object> values = new ArrayList<>(key.length);
    for (int column : key) {
      Object value = decode(column, stored[column]);
      if (value == null) {
        break;
      }
      values.add(value);
    }
    return values;
  }

  public BitSet withKey(BitSet columns) {
    BitSet result = (BitSet) keys.clone();
    result.or(columns);
    return result;
  }

  public BitSet staticsOf(BitSet columns) {
    BitSet result = statics();
    result.and(columns);
    return result;
  }

  public BitSet regularsOf(BitSet columns) {
    BitSet result = regulars();
    result.and(columns);
    return result;
  }

  public BitSet statics() {
    return (BitSet) statics.clone();
  }

  public BitSet regulars() {
    return (BitSet) regulars.clone();
  }
}
