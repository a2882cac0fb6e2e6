/** The JDBC shell: connections, statements and result sets over a session. */
@NullMarked
package dev.accordjdbc.internal.jdbc;

import org.jspecify.annotations.NullMarked;
