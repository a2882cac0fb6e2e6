/** Cassandra's types, the Java values that stand for them, and how those compare and convert. */
@NullMarked
package dev.accordjdbc.internal.dialect.type;

import org.jspecify.annotations.NullMarked;
