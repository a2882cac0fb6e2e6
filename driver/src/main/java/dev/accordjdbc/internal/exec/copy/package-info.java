/** COPY between tables and CSV files, as ordinary INSERTs and SELECTs. */
@NullMarked
package dev.accordjdbc.internal.exec.copy;

import org.jspecify.annotations.NullMarked;
