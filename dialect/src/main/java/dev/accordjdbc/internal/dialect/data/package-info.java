/** The seam between plans and the transaction: how rows are asked for and changed. */
@NullMarked
package dev.accordjdbc.internal.dialect.data;

import org.jspecify.annotations.NullMarked;
