/** Immutable descriptions of tables. A row is an array indexed by {@code Column.index()}. */
@NullMarked
package dev.accordjdbc.internal.dialect.schema;

import org.jspecify.annotations.NullMarked;
