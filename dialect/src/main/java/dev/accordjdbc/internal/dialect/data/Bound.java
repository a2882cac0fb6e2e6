package dev.accordjdbc.internal.dialect.data;

/** One end of a range of values. */
public record Bound(Object value, boolean inclusive) {}
