package dev.accordjdbc;

import java.sql.Connection;
import java.sql.SQLException;

/**
 * What this driver's connections offer beyond JDBC. Get it with {@code
 * connection.unwrap(AccordConnection.class)}, which also works through a pool.
 */
public interface AccordConnection extends Connection {
  /** Whether a transaction has begun and has not yet been committed or rolled back. */
  boolean inTransaction() throws SQLException;

  /** Whether the open transaction holds writes that {@link #commit()} would send. */
  boolean hasPendingWrites() throws SQLException;

  /** Whether the cluster runs Accord, so that a transaction can write several partitions. */
  boolean isAccordEnabled() throws SQLException;
}
