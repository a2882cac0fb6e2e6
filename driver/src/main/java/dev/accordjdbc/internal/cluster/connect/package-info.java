/** Builds the Java driver's session from settings: configuration, TLS, sign-in and their errors. */
@NullMarked
package dev.accordjdbc.internal.cluster.connect;

import org.jspecify.annotations.NullMarked;
