/**
 * Tells CQL from SQL, and reads as much of CQL as it takes to check it or run it in a transaction.
 */
@NullMarked
package dev.accordjdbc.internal.dialect.cql;

import org.jspecify.annotations.NullMarked;
