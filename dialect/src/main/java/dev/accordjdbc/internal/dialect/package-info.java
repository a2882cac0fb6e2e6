/** Text to plan. Nothing below this package does I/O or knows JDBC or the Cassandra driver. */
@NullMarked
package dev.accordjdbc.internal.dialect;

import org.jspecify.annotations.NullMarked;
