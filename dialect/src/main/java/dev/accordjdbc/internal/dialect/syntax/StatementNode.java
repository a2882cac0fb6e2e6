package dev.accordjdbc.internal.dialect.syntax;

/** A statement as it was written. */
public sealed interface StatementNode permits QueryNode, WriteNode {}
