/** The entry to SQL: from a statement's text to its plan. */
@NullMarked
package dev.accordjdbc.internal.dialect.sql;

import org.jspecify.annotations.NullMarked;
