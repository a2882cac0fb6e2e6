/** Enforces UNIQUE and FOREIGN KEY with keyed rows in the commit of the write itself. */
@NullMarked
package dev.accordjdbc.internal.exec.constraint;

import org.jspecify.annotations.NullMarked;
