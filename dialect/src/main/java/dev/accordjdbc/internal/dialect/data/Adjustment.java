package dev.accordjdbc.internal.dialect.data;

import dev.accordjdbc.internal.dialect.schema.Column;
import org.jspecify.annotations.Nullable;

/**
 * Adds to an integer or decimal column of which the statement needs to know only that it lies
 * between the bounds, so that other transactions may change it meanwhile.
 *
 * @param delta of the column's type, as the bounds are
 */
public record Adjustment(
    Column column, Object delta, @Nullable Bound lower, @Nullable Bound upper) {}
