/** The work that is timed, each kind with its peers and a check of the data afterwards. */
@NullMarked
package dev.accordjdbc.benchmarks.cases;

import org.jspecify.annotations.NullMarked;
