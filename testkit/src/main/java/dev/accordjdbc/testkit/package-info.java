/** Real Cassandra for tests: start at {@link dev.accordjdbc.testkit.CassandraExtension}. */
@NullMarked
package dev.accordjdbc.testkit;

import org.jspecify.annotations.NullMarked;
