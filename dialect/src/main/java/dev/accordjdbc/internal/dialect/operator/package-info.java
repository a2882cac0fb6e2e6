/** The steps that plans are made of. */
@NullMarked
package dev.accordjdbc.internal.dialect.operator;

import org.jspecify.annotations.NullMarked;
