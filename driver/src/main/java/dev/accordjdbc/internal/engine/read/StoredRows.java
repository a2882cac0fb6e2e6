package dev.accordjdbc.internal.engine.read;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Rows as the server holds them: the bytes of each cell that was asked for, by column index. */
public interface StoredRows {
  StoredRows NONE = () -> null;

  /** The next row, or null after the last. */
  @Nullable ByteBuffer @Nullable [] next();
}
