package dev.accordjdbc.internal.dialect.type;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A tuple or a value of a user-defined type: one value, or null, for each field of its type. */
public record Fields(List<@Nullable Object> values) {}
