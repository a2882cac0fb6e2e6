/** Plans for INSERT, UPSERT, UPDATE and DELETE. */
@NullMarked
package dev.accordjdbc.internal.dialect.dml;

import org.jspecify.annotations.NullMarked;
