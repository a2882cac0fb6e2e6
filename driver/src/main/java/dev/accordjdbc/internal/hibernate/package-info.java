/** The adapter for Hibernate ORM: compiled against 7, and binary compatible with 6.6. */
@NullMarked
package dev.accordjdbc.internal.hibernate;

import org.jspecify.annotations.NullMarked;
