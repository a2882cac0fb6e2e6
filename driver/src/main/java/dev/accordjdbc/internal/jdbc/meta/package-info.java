/** The rows of DatabaseMetaData's listings, with the columns and order that JDBC specifies. */
@NullMarked
package dev.accordjdbc.internal.jdbc.meta;

import org.jspecify.annotations.NullMarked;
