/** Bound queries, and the choice of operators that answer them. */
@NullMarked
package dev.accordjdbc.internal.dialect.query;

import org.jspecify.annotations.NullMarked;
