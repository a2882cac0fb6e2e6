/** Optimistic transactions: what was read, what waits to be written, and how that is checked. */
@NullMarked
package dev.accordjdbc.internal.engine;

import org.jspecify.annotations.NullMarked;
