package dev.accordjdbc.internal.dialect.schema;

import dev.accordjdbc.internal.dialect.type.Values;
import java.nio.ByteBuffer;

/**
 * A secondary index.
 *
 * @param target the indexed column's name, or the server's text for a part of a collection
 * @param exact whether the server's answer to a comparison on the whole column is SQL's answer,
 *     which analyzers and case folding would break
 * @param ranges whether it also answers less-than and greater-than
 */
public record Index(String name, String target, boolean exact, boolean ranges) {
  private static final int MAX_VALUE_BYTES = 512;

  /** Whether an index is sure to hold a value. It may leave out empty and long ones in silence. */
  public static boolean holds(Object value) {
    boolean empty =
        value.equals("") || (value instanceof ByteBuffer bytes && !bytes.hasRemaining());
    return !empty && Values.size(value) <= MAX_VALUE_BYTES;
  }
}
