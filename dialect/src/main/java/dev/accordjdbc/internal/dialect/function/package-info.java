/**
 * SQL's operators, scalar functions and aggregates, as PostgreSQL defines them where SQL does not.
 */
@NullMarked
package dev.accordjdbc.internal.dialect.function;

import org.jspecify.annotations.NullMarked;
