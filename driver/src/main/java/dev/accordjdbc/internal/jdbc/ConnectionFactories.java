package dev.accordjdbc.internal.jdbc;

import dev.accordjdbc.internal.exec.Commands;
import dev.accordjdbc.internal.exec.KeyRequest;
import dev.accordjdbc.internal.jdbc.convert.JdbcValues;
import java.sql.Array;
import java.sql.Blob;
import java.sql.CallableStatement;
import java.sql.Clob;
import java.sql.Connection;
import java.sql.NClob;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLXML;
import java.sql.ShardingKey;
import java.sql.Statement;
import java.sql.Struct;

/** The methods of a connection that make statements and values. */
abstract class ConnectionFactories extends JdbcWrapper implements Connection {
  private static final int FORWARD = ResultSet.TYPE_FORWARD_ONLY;
  private static final int READ_ONLY = ResultSet.CONCUR_READ_ONLY;

  final SessionGate gate;
  final Warnings warnings = new Warnings();
  private int holdability = ResultSet.CLOSE_CURSORS_AT_COMMIT;

  ConnectionFactories(SessionGate gate) {
    this.gate = gate;
  }

  @Override
  public int getHoldability() throws SQLException {
    gate.checkOpen();
    return holdability;
  }

  @Override
  public void setHoldability(int holdability) throws SQLException {
    gate.checkOpen();
    this.holdability = Checks.holdability(holdability);
  }

  @Override
  public Statement createStatement() throws SQLException {
    return createStatement(FORWARD, READ_ONLY);
  }

  @Override
  public Statement createStatement(int type, int concurrency) throws SQLException {
    return createStatement(type, concurrency, holdability);
  }

  @Override
  public Statement createStatement(int type, int concurrency, int holdability) throws SQLException {
    gate.checkOpen();
    return new JdbcStatement(
        this, gate, ResultSetKind.nearest(type, concurrency, holdability, warnings));
  }

  private JdbcPreparedStatement prepare(String sql, ResultSetKind kind, KeyRequest keys)
      throws SQLException {
    gate.checkOpen();
    Checks.notNull(sql, "The SQL text");
    return new JdbcPreparedStatement(
        this, gate, kind, gate.get(session -> Commands.parse(session, sql)), keys);
  }

  private PreparedStatement prepare(String sql, KeyRequest keys) throws SQLException {
    return prepare(
        sql, new ResultSetKind(false, holdability == ResultSet.HOLD_CURSORS_OVER_COMMIT), keys);
  }

  @Override
  public PreparedStatement prepareStatement(String sql) throws SQLException {
    return prepare(sql, KeyRequest.NONE);
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int keys) throws SQLException {
    return prepare(sql, KeyRequests.of(keys));
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int[] keys) throws SQLException {
    return prepare(sql, KeyRequests.of(keys));
  }

  @Override
  public PreparedStatement prepareStatement(String sql, String[] keys) throws SQLException {
    return prepare(sql, KeyRequests.of(keys));
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int type, int concurrency)
      throws SQLException {
    return prepareStatement(sql, type, concurrency, holdability);
  }

  @Override
  public JdbcPreparedStatement prepareStatement(
      String sql, int type, int concurrency, int holdability) throws SQLException {
    gate.checkOpen();
    return prepare(
        sql, ResultSetKind.nearest(type, concurrency, holdability, warnings), KeyRequest.NONE);
  }

  @Override
  public CallableStatement prepareCall(String sql) throws SQLException {
    return prepareCall(sql, FORWARD, READ_ONLY);
  }

  @Override
  public CallableStatement prepareCall(String sql, int type, int concurrency) throws SQLException {
    return prepareCall(sql, type, concurrency, holdability);
  }

  @Override
  public CallableStatement prepareCall(String sql, int type, int concurrency, int holdability)
      throws SQLException {
    return CallableFace.of(prepareStatement(sql, type, concurrency, holdability));
  }

  @Override
  public Blob createBlob() throws SQLException {
    return gate.get(session -> JdbcValues.newBlob());
  }

  @Override
  public Clob createClob() throws SQLException {
    return createNClob();
  }

  @Override
  public NClob createNClob() throws SQLException {
    return gate.get(session -> JdbcValues.newClob());
  }

  @Override
  public Array createArrayOf(String typeName, Object[] elements) throws SQLException {
    gate.checkOpen();
    Checks.notNull(typeName, "The type name");
    Checks.notNull(elements, "The array of elements");
    return gate.get(session -> JdbcValues.newArray(typeName, elements));
  }

  @Override
  public Struct createStruct(String typeName, Object[] attributes) throws SQLException {
    gate.checkOpen();
    Checks.notNull(typeName, "The type name");
    Checks.notNull(attributes, "The array of attributes");
    return gate.get(session -> JdbcValues.newStruct(typeName, attributes));
  }

  @Override
  public SQLXML createSQLXML() throws SQLException {
    throw Refusal.XML.error();
  }

  @Override
  public void setShardingKey(ShardingKey key) throws SQLException {
    throw Refusal.SHARDING.error();
  }

  @Override
  public void setShardingKey(ShardingKey key, ShardingKey superKey) throws SQLException {
    throw Refusal.SHARDING.error();
  }

  @Override
  public boolean setShardingKeyIfValid(ShardingKey key, int timeout) throws SQLException {
    throw Refusal.SHARDING.error();
  }

  @Override
  public boolean setShardingKeyIfValid(ShardingKey key, ShardingKey superKey, int timeout)
      throws SQLException {
    throw Refusal.SHARDING.error();
  }
}
