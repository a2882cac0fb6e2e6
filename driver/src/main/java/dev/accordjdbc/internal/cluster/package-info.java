/** Access to Cassandra through the Java driver: sessions, schema, encoding and requests. */
@NullMarked
package dev.accordjdbc.internal.cluster;

import org.jspecify.annotations.NullMarked;
