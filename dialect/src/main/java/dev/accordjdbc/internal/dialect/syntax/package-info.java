/** Parses SQL into immutable trees. No other package sees JSqlParser. */
@NullMarked
package dev.accordjdbc.internal.dialect.syntax;

import org.jspecify.annotations.NullMarked;
