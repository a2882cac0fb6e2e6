package dev.accordjdbc.internal.cluster.codec;

import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.internal.core.type.util.VIntCoding;
import dev.accordjdbc.internal.dialect.type.DataType;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Vectors: the elements in a row, each after its length unless the server knows it. */
final class VectorCodec implements Codec {
  private static final int VARIABLE = -1;

  private final Codec element;
  private final int dimensions;
  private final int elementLength;

  VectorCodec(DataType type) {
    element = Codecs.of(type.arguments().get(0));
    dimensions = type.dimensions();
    elementLength = fixedLength(type.arguments().get(0));
  }

  /** The server's list, which leaves out tinyint, smallint, date and time. */
  private static int fixedLength(DataType type) {
    return switch (type.kind()) {
      case BOOLEAN -> 1;
      case INT, FLOAT -> 4;
      case BIGINT, DOUBLE, TIMESTAMP -> 8;
      case UUID, TIMEUUID -> 16;
      case VECTOR -> Math.max(VARIABLE, fixedLength(type.arguments().get(0)) * type.dimensions());
      default -> VARIABLE;
    };
  }

  @Override
  public @Nullable ByteBuffer encode(@Nullable Object value) {
    if (value == null) {
      return null;
    }
    List<ByteBuffer> parts =
        ((List<?>) value).stream().map(part -> requireNonNull(element.encode(part))).toList();
    int size = 0;
    for (ByteBuffer part : parts) {
      size +=
          part.remaining()
              + (elementLength == VARIABLE
                  ? VIntCoding.computeUnsignedVIntSize(part.remaining())
                  : 0);
    }
    ByteBuffer output = ByteBuffer.allocate(size);
    for (ByteBuffer part : parts) {
      if (elementLength == VARIABLE) {
        VIntCoding.writeUnsignedVInt32(part.remaining(), output);
      }
      output.put(part);
    }
    return output.flip();
  }

  @Override
  public @Nullable Object decode(@Nullable ByteBuffer bytes) {
    if (bytes == null || !bytes.hasRemaining()) {
      return null;
    }
    ByteBuffer input = bytes.duplicate();
    List<@Nullable Object> elements = new ArrayList<>(dimensions);
    for (int i = 0; i < dimensions; i++) {
      int length = elementLength;
      if (length == VARIABLE) {
        length = VIntCoding.getUnsignedVInt32(input, input.position());
        input.position(input.position() + VIntCoding.computeUnsignedVIntSize(length));
      }
      elements.add(element.decode(Parts.take(input, length)));
    }
    return Collections.unmodifiableList(elements);
  }
}
