/** Statement text as tokens: scripts, JDBC escapes, and telling SQL from CQL. */
@NullMarked
package dev.accordjdbc.internal.dialect.text;

import org.jspecify.annotations.NullMarked;
