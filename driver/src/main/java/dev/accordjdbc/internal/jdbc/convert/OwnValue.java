package dev.accordjdbc.internal.jdbc.convert;

/** An object that the driver handed out, and can take back exactly. */
interface OwnValue {
  /** The driver's value behind it. */
  Object value();
}
