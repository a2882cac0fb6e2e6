package dev.accordjdbc.internal.dialect.schema;

import org.jspecify.annotations.Nullable;

/** Finds tables, views and sequences. */
public interface Catalog {
  /** The current definition of exactly this name, or null. Quick once a name has been found. */
  @Nullable Table find(TableName name);
}
