/** Values to and from the bytes of Cassandra's native protocol. */
@NullMarked
package dev.accordjdbc.internal.cluster.codec;

import org.jspecify.annotations.NullMarked;
