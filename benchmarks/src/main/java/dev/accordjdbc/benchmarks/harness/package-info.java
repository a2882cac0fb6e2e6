/** Sets up, times and reports a case, whatever its work is. */
@NullMarked
package dev.accordjdbc.benchmarks.harness;

import org.jspecify.annotations.NullMarked;
