/** The Liquibase extension. */
@NullMarked
package dev.accordjdbc.internal.liquibase;

import org.jspecify.annotations.NullMarked;
