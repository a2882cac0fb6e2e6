package dev.accordjdbc.internal.cluster.codec;

import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.dialect.type.Kind;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lists, sets and maps: a count, then the elements or the keys and values. */
final class CollectionCodec implements Codec {
  private final Kind kind;
  private final Codec first;
  private final Codec last;

  CollectionCodec(DataType type) {
    kind = type.kind();
    first = Codecs.of(type.arguments().get(0));
    last = kind == Kind.MAP ? Codecs.of(type.arguments().get(1)) : first;
  }

  @Override
  public @Nullable ByteBuffer encode(@Nullable Object value) {
    if (value == null) {
      return null;
    }
    List<@Nullable ByteBuffer> parts = new ArrayList<>();
    if (value instanceof Map<?, ?> map) {
      map.forEach(
          (key, element) -> {
            parts.add(first.encode(key));
            parts.add(last.encode(element));
          });
    } else {
      ((Collection<?>) value).forEach(element -> parts.add(first.encode(element)));
    }
    return Parts.join(Integer.BYTES, parts)
        .putInt(0, kind == Kind.MAP ? parts.size() / 2 : parts.size());
  }

  @Override
  public @Nullable Object decode(@Nullable ByteBuffer bytes) {
    if (bytes == null || !bytes.hasRemaining()) {
      return null;
    }
    ByteBuffer input = bytes.duplicate();
    int count = input.getInt();
    if (kind == Kind.MAP) {
      Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
      for (int i = 0; i < count; i++) {
        map.put(first.decode(Parts.next(input)), last.decode(Parts.next(input)));
      }
      return Collections.unmodifiableMap(map);
    }
    List<@Nullable Object> elements = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      elements.add(first.decode(Parts.next(input)));
    }
    return kind == Kind.SET
        ? Collections.unmodifiableSet(new LinkedHashSet<>(elements))
        : Collections.unmodifiableList(elements);
  }
}
