/** What the framework adapters share. */
@NullMarked
package dev.accordjdbc.internal.adapter;

import org.jspecify.annotations.NullMarked;
