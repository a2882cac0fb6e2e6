package dev.accordjdbc.internal.jdbc;

import dev.accordjdbc.internal.catalog.ClusterCatalog;
import dev.accordjdbc.internal.cluster.Call;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.exec.Session;
import dev.accordjdbc.internal.jdbc.meta.EmptyListing;
import dev.accordjdbc.internal.jdbc.meta.FunctionListings;
import dev.accordjdbc.internal.jdbc.meta.KeyListings;
import dev.accordjdbc.internal.jdbc.meta.Listing;
import dev.accordjdbc.internal.jdbc.meta.NamePattern;
import dev.accordjdbc.internal.jdbc.meta.PrivilegeListings;
import dev.accordjdbc.internal.jdbc.meta.Scope;
import dev.accordjdbc.internal.jdbc.meta.TableListings;
import dev.accordjdbc.internal.jdbc.meta.TypeListings;
import dev.accordjdbc.internal.options.Settings;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Who the driver and the cluster are, and what the schema holds. */
public final class JdbcDatabaseMetaData extends BehaviourMetaData {
  public static final String PRODUCT_NAME = "Apache Cassandra";

  private final JdbcConnection connection;
  private final SessionGate gate;
  private final Settings settings;

  JdbcDatabaseMetaData(JdbcConnection connection, SessionGate gate, Settings settings) {
    this.connection = connection;
    this.gate = gate;
    this.settings = settings;
  }

  @Override
  public Connection getConnection() {
    return connection;
  }

  @Override
  public String getURL() {
    return settings.url();
  }

  @Override
  public String getUserName() {
    return settings.role();
  }

  @Override
  public boolean isReadOnly() throws SQLException {
    return connection.isReadOnly();
  }

  @Override
  public String getDatabaseProductName() {
    return PRODUCT_NAME;
  }

  @Override
  public String getDatabaseProductVersion() throws SQLException {
    return gate.get(session -> session.cluster().releaseVersion());
  }

  @Override
  public int getDatabaseMajorVersion() throws SQLException {
    return DriverVersion.part(getDatabaseProductVersion(), 0);
  }

  @Override
  public int getDatabaseMinorVersion() throws SQLException {
    return DriverVersion.part(getDatabaseProductVersion(), 1);
  }

  @Override
  public String getDriverName() {
    return DriverVersion.NAME;
  }

  @Override
  public String getDriverVersion() {
    return DriverVersion.TEXT;
  }

  @Override
  public int getDriverMajorVersion() {
    return DriverVersion.MAJOR;
  }

  @Override
  public int getDriverMinorVersion() {
    return DriverVersion.MINOR;
  }

  @Override
  public int getJDBCMajorVersion() {
    return 4;
  }

  @Override
  public int getJDBCMinorVersion() {
    return 3;
  }

  /**
   * The higher levels can always be set, but outside Accord refuse every read that is not by whole
   * primary key. Tools that ask first, as sqlline does, must not be led to choose one.
   */
  @Override
  public boolean supportsTransactionIsolationLevel(int level) throws SQLException {
    return switch (level) {
      case Connection.TRANSACTION_READ_COMMITTED -> true;
      case Connection.TRANSACTION_REPEATABLE_READ -> gate.get(JdbcDatabaseMetaData::isAllOnAccord);
      case Connection.TRANSACTION_SERIALIZABLE -> connection.isAccordEnabled();
      default -> false;
    };
  }

  private static boolean isAllOnAccord(Session session) {
    ClusterCatalog catalog = session.catalog();
    String own = session.keyspace();
    return catalog.accordEnabled()
        && (own == null ? catalog.keyspaces() : List.of(own))
            .stream()
                .filter(keyspace -> !ClusterCatalog.SYSTEM_KEYSPACES.contains(keyspace))
                .flatMap(keyspace -> catalog.tables(keyspace).stream())
                .allMatch(
                    table ->
                        table.definition().sort() != Table.Sort.TABLE
                            || table.storage().isAccord());
  }

  /** Without Accord, UNIQUE and FOREIGN KEY cannot be enforced. */
  @Override
  public boolean supportsIntegrityEnhancementFacility() throws SQLException {
    return connection.isAccordEnabled();
  }

  private ResultSet ask(BiFunction<Session, Call, Listing> source) throws SQLException {
    Call call = gate.newCall(0);
    Listing listing = gate.call(call, session -> source.apply(session, call));
    return new JdbcResultSet(
        gate, null, listing.columns(), new BufferedRows(listing.rows()), new Warnings());
  }

  private ResultSet list(Function<ClusterCatalog, Listing> source) throws SQLException {
    return ask((session, call) -> source.apply(session.catalog()));
  }

  private ResultSet none(EmptyListing listing) throws SQLException {
    return list(unused -> listing.create());
  }

  @Override
  public ResultSet getSchemas() throws SQLException {
    return getSchemas(null, null);
  }

  @Override
  public ResultSet getSchemas(@Nullable String catalog, @Nullable String schemas)
      throws SQLException {
    return list(all -> TableListings.schemas(all, Scope.like(catalog, schemas, null)));
  }

  @Override
  public ResultSet getTableTypes() throws SQLException {
    return list(all -> TableListings.tableTypes());
  }

  @Override
  public ResultSet getTables(
      @Nullable String catalog,
      @Nullable String schemas,
      @Nullable String names,
      String @Nullable [] types)
      throws SQLException {
    return list(all -> TableListings.tables(all, Scope.like(catalog, schemas, names), types));
  }

  @Override
  public ResultSet getColumns(
      @Nullable String catalog,
      @Nullable String schemas,
      @Nullable String names,
      @Nullable String columns)
      throws SQLException {
    return list(
        all ->
            TableListings.columns(
                all, Scope.like(catalog, schemas, names), NamePattern.like(columns)));
  }

  @Override
  public ResultSet getPrimaryKeys(
      @Nullable String catalog, @Nullable String schema, @Nullable String table)
      throws SQLException {
    return list(all -> KeyListings.primaryKeys(all, Scope.exactly(catalog, schema, table)));
  }

  @Override
  public ResultSet getBestRowIdentifier(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String table,
      int scope,
      boolean nullable)
      throws SQLException {
    return list(all -> KeyListings.bestRowIdentifier(all, Scope.exactly(catalog, schema, table)));
  }

  @Override
  public ResultSet getImportedKeys(
      @Nullable String catalog, @Nullable String schema, @Nullable String table)
      throws SQLException {
    return list(all -> KeyListings.importedKeys(all, Scope.exactly(catalog, schema, table)));
  }

  @Override
  public ResultSet getExportedKeys(
      @Nullable String catalog, @Nullable String schema, @Nullable String table)
      throws SQLException {
    return list(all -> KeyListings.exportedKeys(all, Scope.exactly(catalog, schema, table)));
  }

  @Override
  public ResultSet getCrossReference(
      @Nullable String parentCatalog,
      @Nullable String parentSchema,
      @Nullable String parent,
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String table)
      throws SQLException {
    return list(
        all ->
            KeyListings.crossReference(
                all,
                Scope.exactly(parentCatalog, parentSchema, parent),
                Scope.exactly(catalog, schema, table)));
  }

  @Override
  public ResultSet getIndexInfo(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String table,
      boolean unique,
      boolean approximate)
      throws SQLException {
    return list(all -> KeyListings.indexes(all, Scope.exactly(catalog, schema, table), unique));
  }

  @Override
  public ResultSet getTypeInfo() throws SQLException {
    return list(all -> TypeListings.builtIn());
  }

  @Override
  public ResultSet getUDTs(
      @Nullable String catalog,
      @Nullable String schemas,
      @Nullable String names,
      int @Nullable [] types)
      throws SQLException {
    return list(all -> TypeListings.userTypes(all, Scope.like(catalog, schemas, names), types));
  }

  @Override
  public ResultSet getAttributes(
      @Nullable String catalog,
      @Nullable String schemas,
      @Nullable String names,
      @Nullable String attributes)
      throws SQLException {
    return list(
        all ->
            TypeListings.attributes(
                all, Scope.like(catalog, schemas, names), NamePattern.like(attributes)));
  }

  @Override
  public ResultSet getFunctions(
      @Nullable String catalog, @Nullable String schemas, @Nullable String names)
      throws SQLException {
    return ask(
        (session, call) ->
            new FunctionListings(session, call, Scope.like(catalog, schemas, names)).functions());
  }

  @Override
  public ResultSet getFunctionColumns(
      @Nullable String catalog,
      @Nullable String schemas,
      @Nullable String names,
      @Nullable String columns)
      throws SQLException {
    return ask(
        (session, call) ->
            new FunctionListings(session, call, Scope.like(catalog, schemas, names))
                .columns(NamePattern.like(columns)));
  }

  @Override
  public ResultSet getTablePrivileges(
      @Nullable String catalog, @Nullable String schemas, @Nullable String names)
      throws SQLException {
    return ask(
        (session, call) ->
            new PrivilegeListings(session, call).onTables(Scope.like(catalog, schemas, names)));
  }

  @Override
  public ResultSet getColumnPrivileges(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String table,
      @Nullable String columns)
      throws SQLException {
    return ask(
        (session, call) ->
            new PrivilegeListings(session, call)
                .onColumns(Scope.exactly(catalog, schema, table), NamePattern.like(columns)));
  }

  @Override
  public ResultSet getCatalogs() throws SQLException {
    return none(EmptyListing.CATALOGS);
  }

  @Override
  public ResultSet getClientInfoProperties() throws SQLException {
    return none(EmptyListing.CLIENT_INFO_PROPERTIES);
  }

  @Override
  public ResultSet getProcedures(String catalog, String schemas, String names) throws SQLException {
    return none(EmptyListing.PROCEDURES);
  }

  @Override
  public ResultSet getProcedureColumns(String catalog, String schemas, String names, String columns)
      throws SQLException {
    return none(EmptyListing.PROCEDURE_COLUMNS);
  }

  @Override
  public ResultSet getPseudoColumns(String catalog, String schemas, String names, String columns)
      throws SQLException {
    return none(EmptyListing.PSEUDO_COLUMNS);
  }

  @Override
  public ResultSet getSuperTables(String catalog, String schemas, String names)
      throws SQLException {
    return none(EmptyListing.SUPER_TABLES);
  }

  @Override
  public ResultSet getSuperTypes(String catalog, String schemas, String names) throws SQLException {
    return none(EmptyListing.SUPER_TYPES);
  }

  @Override
  public ResultSet getVersionColumns(String catalog, String schema, String table)
      throws SQLException {
    return none(EmptyListing.VERSION_COLUMNS);
  }
}
