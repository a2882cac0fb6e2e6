/** Runs statements: one session for each connection, and a command for each kind of statement. */
@NullMarked
package dev.accordjdbc.internal.exec;

import org.jspecify.annotations.NullMarked;
