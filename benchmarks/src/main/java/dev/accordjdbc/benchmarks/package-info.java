/** Runs this driver beside its peers, interleaved on one real cluster. */
@NullMarked
package dev.accordjdbc.benchmarks;

import org.jspecify.annotations.NullMarked;
