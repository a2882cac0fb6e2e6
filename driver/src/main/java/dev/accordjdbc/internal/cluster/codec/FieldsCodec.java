package dev.accordjdbc.internal.cluster.codec;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.dialect.type.Fields;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tuples and user-defined values. One that was written before its type grew has fewer fields. */
final class FieldsCodec implements Codec {
  private final DataType type;
  private final List<Codec> codecs;

  FieldsCodec(DataType type) {
    this.type = type;
    codecs = type.arguments().stream().map(Codecs::of).toList();
  }

  @Override
  public @Nullable ByteBuffer encode(@Nullable Object value) {
    if (value == null) {
      return null;
    }
    List<@Nullable ByteBuffer> parts = new ArrayList<>(codecs.size());
    for (int i = 0; i < codecs.size(); i++) {
      parts.add(codecs.get(i).encode(((Fields) value).get(i)));
    }
    return Parts.join(0, parts);
  }

  @Override
  public @Nullable Object decode(@Nullable ByteBuffer bytes) {
    if (bytes == null || !bytes.hasRemaining()) {
      return null;
    }
    ByteBuffer input = bytes.duplicate();
    @Nullable Object[] fields = new Object[codecs.size()];
    for (int i = 0; i < fields.length && input.hasRemaining(); i++) {
      fields[i] = codecs.get(i).decode(Parts.next(input));
    }
    while (input.hasRemaining()) {
      // Dropping the field would lose it when the value is written back.
      if (Parts.next(input) != null) {
        throw Failure.UNAVAILABLE.because(
            "The type " + type + " has just gained a field. Run the statement again.");
      }
    }
    return Fields.of(fields);
  }
}
