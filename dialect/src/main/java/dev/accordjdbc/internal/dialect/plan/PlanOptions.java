package dev.accordjdbc.internal.dialect.plan;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The settings that plans depend on. With the text, they are the key of the plan cache.
 *
 * @param keyspace where unqualified names are looked up
 * @param versionColumns lower-case names of the columns that make a statement versioned
 * @param pushDown false has every table scanned and filtered in the driver
 */
public record PlanOptions(
    @Nullable String keyspace, Set<String> versionColumns, boolean pushDown) {}
