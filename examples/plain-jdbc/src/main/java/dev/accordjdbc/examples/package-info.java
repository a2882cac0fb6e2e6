/** Transactions in plain JDBC, one kind to a class. */
@NullMarked
package dev.accordjdbc.examples;

import org.jspecify.annotations.NullMarked;
