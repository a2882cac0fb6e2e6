package dev.accordjdbc.internal.exec;

/** One connection's state. Declared so that {@link Command} compiles; it has no behaviour yet. */
public final class Session {}
