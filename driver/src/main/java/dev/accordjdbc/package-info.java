/** The public API of the driver. Everything under {@code dev.accordjdbc.internal} may change. */
@NullMarked
package dev.accordjdbc;

import org.jspecify.annotations.NullMarked;
