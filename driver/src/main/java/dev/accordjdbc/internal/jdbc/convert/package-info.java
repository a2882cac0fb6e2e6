/** The conversion table between the objects of JDBC and the driver's own values. */
@NullMarked
package dev.accordjdbc.internal.jdbc.convert;

import org.jspecify.annotations.NullMarked;
