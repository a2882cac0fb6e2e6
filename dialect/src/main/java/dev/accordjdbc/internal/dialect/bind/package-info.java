/** Resolves the names and types of syntax trees. */
@NullMarked
package dev.accordjdbc.internal.dialect.bind;

import org.jspecify.annotations.NullMarked;
