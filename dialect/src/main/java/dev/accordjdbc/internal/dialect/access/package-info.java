/** Chooses how to read one table: by key, through an index, or by a scan. */
@NullMarked
package dev.accordjdbc.internal.dialect.access;

import org.jspecify.annotations.NullMarked;
