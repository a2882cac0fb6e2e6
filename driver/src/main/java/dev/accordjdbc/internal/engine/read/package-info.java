/** Reads stored rows as bytes, knowing nothing of transactions. */
@NullMarked
package dev.accordjdbc.internal.engine.read;

import org.jspecify.annotations.NullMarked;
