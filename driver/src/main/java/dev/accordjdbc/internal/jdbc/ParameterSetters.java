package dev.accordjdbc.internal.jdbc;

import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.jdbc.convert.JdbcValues;
import java.io.InputStream;
import java.io.Reader;
import java.math.BigDecimal;
import java.net.URL;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Connection;
import java.sql.Date;
import java.sql.NClob;
import java.sql.PreparedStatement;
import java.sql.Ref;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLType;
import java.sql.SQLXML;
import java.sql.Time;
import java.sql.Timestamp;
import java.util.Calendar;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The setters. Each takes a value that the application can no longer change. */
abstract class ParameterSetters extends JdbcStatement implements PreparedStatement {
  private static final long TO_THE_END = -1;

  ParameterSetters(Connection connection, SessionGate gate, ResultSetKind kind) {
    super(connection, gate, kind);
  }

  abstract void bind(int index, @Nullable Object value) throws SQLException;

  abstract void unbind(int index) throws SQLException;

  abstract DataType typeOf(int index) throws SQLException;

  private void set(int index, @Nullable Object value) throws SQLException {
    convert(index, value, given -> JdbcValues.in(given, null));
  }

  /** The object after any custom codecs, which only setObject uses. */
  private @Nullable Object encoded(int index, @Nullable Object value) throws SQLException {
    if (gate.codecs.isEmpty()) {
      return value;
    }
    unbind(index);
    try {
      return gate.codecs.concern(value) ? gate.codecs.in(value, typeOf(index)) : value;
    } catch (RuntimeException e) {
      throw SqlErrors.translate("Parameter " + index, e);
    }
  }

  /** A value that cannot be taken leaves the parameter unset, not at the previous row's value. */
  private <T> void convert(int index, @Nullable T value, Function<T, @Nullable Object> conversion)
      throws SQLException {
    unbind(index);
    try {
      bind(index, value == null ? null : conversion.apply(value));
    } catch (RuntimeException e) {
      throw SqlErrors.translate("Parameter " + index, e);
    }
  }

  private long declared(int index, long length) throws SQLException {
    unbind(index);
    Checks.notNegative(length, "The length");
    return length;
  }

  @Override
  public void setNull(int index, int type) throws SQLException {
    bind(index, null);
  }

  @Override
  public void setNull(int index, int type, @Nullable String typeName) throws SQLException {
    bind(index, null);
  }

  @Override
  public void setBoolean(int index, boolean value) throws SQLException {
    bind(index, value);
  }

  @Override
  public void setByte(int index, byte value) throws SQLException {
    bind(index, value);
  }

  @Override
  public void setShort(int index, short value) throws SQLException {
    bind(index, value);
  }

  @Override
  public void setInt(int index, int value) throws SQLException {
    bind(index, value);
  }

  @Override
  public void setLong(int index, long value) throws SQLException {
    bind(index, value);
  }

  @Override
  public void setFloat(int index, float value) throws SQLException {
    bind(index, value);
  }

  @Override
  public void setDouble(int index, double value) throws SQLException {
    bind(index, value);
  }

  @Override
  public void setString(int index, @Nullable String value) throws SQLException {
    set(index, value);
  }

  @Override
  public void setNString(int index, @Nullable String value) throws SQLException {
    set(index, value);
  }

  @Override
  public void setBytes(int index, byte @Nullable [] value) throws SQLException {
    set(index, value);
  }

  @Override
  public void setBigDecimal(int index, @Nullable BigDecimal value) throws SQLException {
    set(index, value);
  }

  @Override
  public void setDate(int index, @Nullable Date value) throws SQLException {
    set(index, value);
  }

  @Override
  public void setTime(int index, @Nullable Time value) throws SQLException {
    set(index, value);
  }

  @Override
  public void setTimestamp(int index, @Nullable Timestamp value) throws SQLException {
    set(index, value);
  }

  @Override
  public void setArray(int index, @Nullable Array value) throws SQLException {
    set(index, value);
  }

  @Override
  public void setBlob(int index, @Nullable Blob value) throws SQLException {
    set(index, value);
  }

  @Override
  public void setClob(int index, @Nullable Clob value) throws SQLException {
    set(index, value);
  }

  @Override
  public void setNClob(int index, @Nullable NClob value) throws SQLException {
    set(index, value);
  }

  @Override
  public void setURL(int index, @Nullable URL value) throws SQLException {
    set(index, value);
  }

  @Override
  public void setDate(int index, @Nullable Date value, @Nullable Calendar calendar)
      throws SQLException {
    convert(index, value, given -> JdbcValues.in(given, calendar));
  }

  @Override
  public void setTime(int index, @Nullable Time value, @Nullable Calendar calendar)
      throws SQLException {
    convert(index, value, given -> JdbcValues.in(given, calendar));
  }

  @Override
  public void setTimestamp(int index, @Nullable Timestamp value, @Nullable Calendar calendar)
      throws SQLException {
    convert(index, value, given -> JdbcValues.in(given, calendar));
  }

  @Override
  public void setObject(int index, @Nullable Object value) throws SQLException {
    set(index, encoded(index, value));
  }

  @Override
  public void setObject(int index, @Nullable Object value, int type) throws SQLException {
    setObject(index, value, type, -1);
  }

  @Override
  public void setObject(int index, @Nullable Object value, int type, int scale)
      throws SQLException {
    convert(index, encoded(index, value), given -> JdbcValues.in(given, type, scale));
  }

  @Override
  public void setObject(int index, @Nullable Object value, SQLType type) throws SQLException {
    setObject(index, value, type, -1);
  }

  @Override
  public void setObject(int index, @Nullable Object value, SQLType type, int scale)
      throws SQLException {
    setObject(index, value, Checks.notNull(type, "The type").getVendorTypeNumber(), scale);
  }

  @Override
  public void setAsciiStream(int index, @Nullable InputStream value) throws SQLException {
    convert(index, value, given -> JdbcValues.readAscii(given, TO_THE_END));
  }

  @Override
  public void setAsciiStream(int index, @Nullable InputStream value, int length)
      throws SQLException {
    setAsciiStream(index, value, (long) length);
  }

  @Override
  public void setAsciiStream(int index, @Nullable InputStream value, long length)
      throws SQLException {
    long count = declared(index, length);
    convert(index, value, given -> JdbcValues.readAscii(given, count));
  }

  @Override
  public void setBinaryStream(int index, @Nullable InputStream value) throws SQLException {
    convert(index, value, given -> JdbcValues.read(given, TO_THE_END));
  }

  @Override
  public void setBinaryStream(int index, @Nullable InputStream value, int length)
      throws SQLException {
    setBinaryStream(index, value, (long) length);
  }

  @Override
  public void setBinaryStream(int index, @Nullable InputStream value, long length)
      throws SQLException {
    long count = declared(index, length);
    convert(index, value, given -> JdbcValues.read(given, count));
  }

  @Override
  public void setCharacterStream(int index, @Nullable Reader value) throws SQLException {
    convert(index, value, given -> JdbcValues.read(given, TO_THE_END));
  }

  @Override
  public void setCharacterStream(int index, @Nullable Reader value, int length)
      throws SQLException {
    setCharacterStream(index, value, (long) length);
  }

  @Override
  public void setCharacterStream(int index, @Nullable Reader value, long length)
      throws SQLException {
    long count = declared(index, length);
    convert(index, value, given -> JdbcValues.read(given, count));
  }

  @Override
  public void setBlob(int index, @Nullable InputStream value) throws SQLException {
    setBinaryStream(index, value);
  }

  @Override
  public void setBlob(int index, @Nullable InputStream value, long length) throws SQLException {
    setBinaryStream(index, value, length);
  }

  @Override
  public void setClob(int index, @Nullable Reader value) throws SQLException {
    setCharacterStream(index, value);
  }

  @Override
  public void setClob(int index, @Nullable Reader value, long length) throws SQLException {
    setCharacterStream(index, value, length);
  }

  @Override
  public void setNClob(int index, @Nullable Reader value) throws SQLException {
    setCharacterStream(index, value);
  }

  @Override
  public void setNClob(int index, @Nullable Reader value, long length) throws SQLException {
    setCharacterStream(index, value, length);
  }

  @Override
  public void setNCharacterStream(int index, @Nullable Reader value) throws SQLException {
    setCharacterStream(index, value);
  }

  @Override
  public void setNCharacterStream(int index, @Nullable Reader value, long length)
      throws SQLException {
    setCharacterStream(index, value, length);
  }

  @Override
  public void setRef(int index, Ref value) throws SQLException {
    throw Refusal.REF.error();
  }

  @Override
  public void setRowId(int index, RowId value) throws SQLException {
    throw Refusal.ROW_ID.error();
  }

  @Override
  public void setSQLXML(int index, SQLXML value) throws SQLException {
    throw Refusal.XML.error();
  }

  @Deprecated
  @Override
  public void setUnicodeStream(int index, InputStream value, int length) throws SQLException {
    throw Refusal.UNICODE_STREAM.error();
  }
}
