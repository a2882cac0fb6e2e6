package dev.accordjdbc.internal.dialect.type;

/** A CQL duration or SQL interval. */
public record Interval(int months, int days, long nanoseconds) {}
