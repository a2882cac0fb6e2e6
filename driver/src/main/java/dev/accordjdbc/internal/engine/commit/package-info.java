/** Sends guarded writes as one Accord block or one LWT, and learns the outcome. */
@NullMarked
package dev.accordjdbc.internal.engine.commit;

import org.jspecify.annotations.NullMarked;
