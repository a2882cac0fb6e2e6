package dev.accordjdbc.internal.jdbc;

import static java.util.Objects.requireNonNullElse;

import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.plan.ResultColumn;
import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.jdbc.convert.CustomCodecs;
import dev.accordjdbc.internal.jdbc.convert.JdbcValues;
import java.io.InputStream;
import java.io.Reader;
import java.math.BigDecimal;
import java.net.URL;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.NClob;
import java.sql.Ref;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLXML;
import java.sql.Time;
import java.sql.Timestamp;
import java.util.Calendar;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The getters by index. A value that already has the wanted class skips the conversion table. */
abstract class ResultSetGetters extends LabelledResultSet {
  private final CustomCodecs codecs;
  private boolean wasNull;

  ResultSetGetters(List<ResultColumn> columns, CustomCodecs codecs) {
    super(columns);
    this.codecs = codecs;
  }

  abstract @Nullable Object[] currentRow() throws SQLException;

  private @Nullable Object value(int column) throws SQLException {
    @Nullable Object[] row = currentRow();
    Object value = row[Checks.index(column, columns.size(), "column")];
    wasNull = value == null;
    return value;
  }

  /** The column's value as the type, or as its own JDBC class if the type is Object. */
  private <T> @Nullable T get(int column, Class<T> type, @Nullable Calendar calendar)
      throws SQLException {
    Object value = value(column);
    if (value == null) {
      return null;
    }
    DataType stored = columns.get(column - 1).type();
    try {
      return type == Object.class
          ? type.cast(JdbcValues.out(value, stored))
          : JdbcValues.out(value, stored, type, calendar);
    } catch (RuntimeException e) {
      throw unreadable(column, e);
    }
  }

  private SQLException unreadable(int column, RuntimeException cause) {
    return SqlErrors.translate("Column " + columns.get(column - 1).label(), cause);
  }

  private <T> @Nullable T get(int column, Class<T> type) throws SQLException {
    return get(column, type, null);
  }

  private <T> T primitive(int column, Class<T> type, T zero) throws SQLException {
    return requireNonNullElse(get(column, type), zero);
  }

  @Override
  public boolean wasNull() throws SQLException {
    checkOpen();
    return wasNull;
  }

  @Override
  public boolean getBoolean(int column) throws SQLException {
    return value(column) instanceof Boolean same ? same : primitive(column, Boolean.class, false);
  }

  @Override
  public byte getByte(int column) throws SQLException {
    return value(column) instanceof Byte same ? same : primitive(column, Byte.class, (byte) 0);
  }

  @Override
  public short getShort(int column) throws SQLException {
    return value(column) instanceof Short same ? same : primitive(column, Short.class, (short) 0);
  }

  @Override
  public int getInt(int column) throws SQLException {
    return value(column) instanceof Integer same ? same : primitive(column, Integer.class, 0);
  }

  @Override
  public long getLong(int column) throws SQLException {
    return value(column) instanceof Long same ? same : primitive(column, Long.class, 0L);
  }

  @Override
  public float getFloat(int column) throws SQLException {
    return value(column) instanceof Float same ? same : primitive(column, Float.class, 0f);
  }

  @Override
  public double getDouble(int column) throws SQLException {
    return value(column) instanceof Double same ? same : primitive(column, Double.class, 0d);
  }

  @Override
  public @Nullable String getString(int column) throws SQLException {
    return value(column) instanceof String same ? same : get(column, String.class);
  }

  @Override
  public @Nullable BigDecimal getBigDecimal(int column) throws SQLException {
    return value(column) instanceof BigDecimal same ? same : get(column, BigDecimal.class);
  }

  @Deprecated
  @Override
  public @Nullable BigDecimal getBigDecimal(int column, int scale) throws SQLException {
    BigDecimal value = getBigDecimal(column);
    try {
      return value == null ? null : JdbcValues.withScale(value, scale);
    } catch (DbException e) {
      throw unreadable(column, e);
    }
  }

  @Override
  public @Nullable String getNString(int column) throws SQLException {
    return getString(column);
  }

  @Override
  public byte @Nullable [] getBytes(int column) throws SQLException {
    return get(column, byte[].class);
  }

  @Override
  public @Nullable Date getDate(int column) throws SQLException {
    return get(column, Date.class);
  }

  @Override
  public @Nullable Date getDate(int column, @Nullable Calendar calendar) throws SQLException {
    return get(column, Date.class, calendar);
  }

  @Override
  public @Nullable Time getTime(int column) throws SQLException {
    return get(column, Time.class);
  }

  @Override
  public @Nullable Time getTime(int column, @Nullable Calendar calendar) throws SQLException {
    return get(column, Time.class, calendar);
  }

  @Override
  public @Nullable Timestamp getTimestamp(int column) throws SQLException {
    return get(column, Timestamp.class);
  }

  @Override
  public @Nullable Timestamp getTimestamp(int column, @Nullable Calendar calendar)
      throws SQLException {
    return get(column, Timestamp.class, calendar);
  }

  @Override
  public @Nullable Object getObject(int column) throws SQLException {
    return get(column, Object.class);
  }

  @Override
  public <T> @Nullable T getObject(int column, Class<T> type) throws SQLException {
    checkOpen();
    Checks.notNull(type, "The class");
    Object value = codecs.isEmpty() || type == Object.class ? null : value(column);
    if (value == null) {
      return get(column, type);
    }
    try {
      return codecs.out(value, columns.get(column - 1).type(), type);
    } catch (RuntimeException e) {
      throw unreadable(column, e);
    }
  }

  @Override
  public @Nullable Object getObject(int column, Map<String, Class<?>> map) throws SQLException {
    Checks.noTypeMap(map);
    return getObject(column);
  }

  @Override
  public @Nullable Array getArray(int column) throws SQLException {
    return get(column, Array.class);
  }

  @Override
  public @Nullable Blob getBlob(int column) throws SQLException {
    return get(column, Blob.class);
  }

  @Override
  public @Nullable Clob getClob(int column) throws SQLException {
    return get(column, Clob.class);
  }

  @Override
  public @Nullable NClob getNClob(int column) throws SQLException {
    return get(column, NClob.class);
  }

  @Override
  public @Nullable URL getURL(int column) throws SQLException {
    return get(column, URL.class);
  }

  @Override
  public @Nullable InputStream getBinaryStream(int column) throws SQLException {
    return get(column, InputStream.class);
  }

  @Override
  public @Nullable InputStream getAsciiStream(int column) throws SQLException {
    String text = getString(column);
    try {
      return text == null ? null : JdbcValues.asciiStream(text);
    } catch (DbException e) {
      throw unreadable(column, e);
    }
  }

  @Override
  public @Nullable Reader getCharacterStream(int column) throws SQLException {
    return get(column, Reader.class);
  }

  @Override
  public @Nullable Reader getNCharacterStream(int column) throws SQLException {
    return getCharacterStream(column);
  }

  @Override
  public @Nullable Ref getRef(int column) throws SQLException {
    throw Refusal.REF.error();
  }

  @Override
  public @Nullable RowId getRowId(int column) throws SQLException {
    throw Refusal.ROW_ID.error();
  }

  @Override
  public @Nullable SQLXML getSQLXML(int column) throws SQLException {
    throw Refusal.XML.error();
  }

  @Deprecated
  @Override
  public @Nullable InputStream getUnicodeStream(int column) throws SQLException {
    throw Refusal.UNICODE_STREAM.error();
  }
}
