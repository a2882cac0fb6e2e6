package dev.accordjdbc.internal.adapter;

import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** How an adapter tells this driver from others, including other drivers for Cassandra. */
public final class Product {
  public static final String DATABASE_NAME = "Apache Cassandra";
  public static final String DRIVER_NAME = "accord-jdbc";
  public static final String DRIVER_CLASS = "dev.accordjdbc.AccordDriver";
  private static final String URL_PREFIX = "jdbc:accord:";

  private Product() {}

  public static boolean ownsUrl(@Nullable String url) {
    return url != null && url.regionMatches(true, 0, URL_PREFIX, 0, URL_PREFIX.length());
  }

  public static boolean ownsConnection(Connection connection) throws SQLException {
    return DRIVER_NAME.equals(connection.getMetaData().getDriverName());
  }
}
