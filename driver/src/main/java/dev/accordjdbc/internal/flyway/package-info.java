/** The Flyway plug-in. */
@NullMarked
package dev.accordjdbc.internal.flyway;

import org.jspecify.annotations.NullMarked;
