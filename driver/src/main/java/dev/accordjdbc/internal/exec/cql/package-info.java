/** Runs CQL and control statements, and decides which statements are SQL. */
@NullMarked
package dev.accordjdbc.internal.exec.cql;

import org.jspecify.annotations.NullMarked;
