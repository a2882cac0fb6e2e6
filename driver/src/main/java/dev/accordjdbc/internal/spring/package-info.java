/** The adapter for Spring Boot and Spring Data JDBC, loaded through {@code spring.factories}. */
@NullMarked
package dev.accordjdbc.internal.spring;

import org.jspecify.annotations.NullMarked;
