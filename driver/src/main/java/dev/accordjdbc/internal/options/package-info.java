/** The URL and the one list of options that feeds it, the data source and the manual. */
@NullMarked
package dev.accordjdbc.internal.options;

import org.jspecify.annotations.NullMarked;
