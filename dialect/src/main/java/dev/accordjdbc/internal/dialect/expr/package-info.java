/** Typed expressions and their evaluation. */
@NullMarked
package dev.accordjdbc.internal.dialect.expr;

import org.jspecify.annotations.NullMarked;
