package dev.accordjdbc.internal.dialect.plan;

import dev.accordjdbc.internal.dialect.type.DataType;
import org.jspecify.annotations.Nullable;

/**
 * A parameter of a statement.
 *
 * @param name the name of a named marker; markers of one name are one parameter
 * @param type the type that its place calls for, or UNKNOWN
 */
public record Parameter(@Nullable String name, DataType type) {}
