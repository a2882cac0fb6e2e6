/** Parses statements that change the schema. */
@NullMarked
package dev.accordjdbc.internal.dialect.ddl;

import org.jspecify.annotations.NullMarked;
