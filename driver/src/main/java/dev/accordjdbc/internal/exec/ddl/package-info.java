/** Runs statements that change the schema. */
@NullMarked
package dev.accordjdbc.internal.exec.ddl;

import org.jspecify.annotations.NullMarked;
