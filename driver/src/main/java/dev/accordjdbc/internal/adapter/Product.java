package dev.accordjdbc.internal.adapter;

import dev.accordjdbc.internal.jdbc.DriverVersion;
import dev.accordjdbc.internal.jdbc.JdbcDatabaseMetaData;
import dev.accordjdbc.internal.options.Settings;
import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** How an adapter tells this driver from others, including other drivers for Cassandra. */
public final class Product {
  public static final String DATABASE_NAME = JdbcDatabaseMetaData.PRODUCT_NAME;
  public static final String DRIVER_NAME = DriverVersion.NAME;
  public static final String DRIVER_CLASS = "dev.accordjdbc.AccordDriver";

  private Product() {}

  public static boolean ownsUrl(@Nullable String url) {
    return url != null && Settings.accepts(url);
  }

  public static boolean ownsConnection(Connection connection) throws SQLException {
    return DRIVER_NAME.equals(connection.getMetaData().getDriverName());
  }
}
