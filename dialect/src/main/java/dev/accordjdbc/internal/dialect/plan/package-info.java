/** What planning gives to the driver, and what a plan needs from it to run. */
@NullMarked
package dev.accordjdbc.internal.dialect.plan;

import org.jspecify.annotations.NullMarked;
