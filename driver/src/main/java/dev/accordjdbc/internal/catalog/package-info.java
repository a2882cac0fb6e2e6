/** What the cluster's schema holds, with the SQL declarations that the driver stores in it. */
@NullMarked
package dev.accordjdbc.internal.catalog;

import org.jspecify.annotations.NullMarked;
