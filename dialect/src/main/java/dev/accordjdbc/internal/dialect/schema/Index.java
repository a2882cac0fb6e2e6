package dev.accordjdbc.internal.dialect.schema;

/**
 * A secondary index.
 *
 * @param target the indexed column's name, or the server's text for a part of a collection
 * @param exact whether the server's answer to a comparison on the whole column is SQL's answer,
 *     which analyzers and case folding would break
 * @param ranges whether it also answers less-than and greater-than
 */
public record Index(String name, String target, boolean exact, boolean ranges) {}
