package dev.accordjdbc.internal.jdbc;

import static java.util.stream.Collectors.joining;

import dev.accordjdbc.internal.dialect.function.Functions;
import java.sql.DatabaseMetaData;
import java.util.Locale;

/** What DatabaseMetaData says about the SQL that the driver runs. */
abstract class GrammarMetaData extends JdbcWrapper implements DatabaseMetaData {
  private static String functions(Functions.Family family) {
    return Functions.names(family).stream()
        .map(name -> name.toUpperCase(Locale.ROOT))
        .sorted()
        .collect(joining(","));
  }

  @Override
  public boolean nullsAreSortedHigh() {
    return true;
  }

  @Override
  public boolean nullPlusNonNullIsNull() {
    return true;
  }

  @Override
  public boolean nullsAreSortedLow() {
    return false;
  }

  @Override
  public boolean nullsAreSortedAtStart() {
    return false;
  }

  @Override
  public boolean nullsAreSortedAtEnd() {
    return false;
  }

  @Override
  public boolean supportsAlterTableWithAddColumn() {
    return true;
  }

  @Override
  public boolean supportsAlterTableWithDropColumn() {
    return true;
  }

  @Override
  public boolean supportsColumnAliasing() {
    return true;
  }

  @Override
  public boolean supportsNonNullableColumns() {
    return true;
  }

  /** About the CONVERT escape; CAST is supported. */
  @Override
  public boolean supportsConvert() {
    return false;
  }

  @Override
  public boolean supportsConvert(int from, int to) {
    return false;
  }

  @Override
  public boolean supportsTableCorrelationNames() {
    return true;
  }

  @Override
  public boolean supportsDifferentTableCorrelationNames() {
    return false;
  }

  @Override
  public boolean supportsExpressionsInOrderBy() {
    return true;
  }

  @Override
  public boolean supportsOrderByUnrelated() {
    return true;
  }

  @Override
  public boolean supportsGroupBy() {
    return true;
  }

  @Override
  public boolean supportsGroupByUnrelated() {
    return true;
  }

  @Override
  public boolean supportsGroupByBeyondSelect() {
    return true;
  }

  @Override
  public boolean supportsLikeEscapeClause() {
    return true;
  }

  @Override
  public boolean supportsOuterJoins() {
    return true;
  }

  @Override
  public boolean supportsFullOuterJoins() {
    return true;
  }

  @Override
  public boolean supportsLimitedOuterJoins() {
    return true;
  }

  @Override
  public boolean supportsSelectForUpdate() {
    return true;
  }

  @Override
  public boolean supportsSubqueriesInComparisons() {
    return true;
  }

  @Override
  public boolean supportsSubqueriesInExists() {
    return true;
  }

  @Override
  public boolean supportsSubqueriesInIns() {
    return true;
  }

  @Override
  public boolean supportsSubqueriesInQuantifieds() {
    return true;
  }

  @Override
  public boolean supportsCorrelatedSubqueries() {
    return true;
  }

  @Override
  public boolean supportsUnion() {
    return true;
  }

  @Override
  public boolean supportsUnionAll() {
    return true;
  }

  @Override
  public boolean supportsMinimumSQLGrammar() {
    return true;
  }

  /** Every higher level includes SQL's GRANT, or cursors, or both. */
  @Override
  public boolean supportsCoreSQLGrammar() {
    return false;
  }

  @Override
  public boolean supportsExtendedSQLGrammar() {
    return false;
  }

  @Override
  public boolean supportsANSI92EntryLevelSQL() {
    return false;
  }

  @Override
  public boolean supportsANSI92IntermediateSQL() {
    return false;
  }

  @Override
  public boolean supportsANSI92FullSQL() {
    return false;
  }

  @Override
  public boolean supportsPositionedDelete() {
    return false;
  }

  @Override
  public boolean supportsPositionedUpdate() {
    return false;
  }

  @Override
  public boolean supportsStoredProcedures() {
    return false;
  }

  @Override
  public boolean supportsStoredFunctionsUsingCallSyntax() {
    return false;
  }

  @Override
  public boolean supportsNamedParameters() {
    return false;
  }

  @Override
  public boolean allProceduresAreCallable() {
    return false;
  }

  @Override
  public String getSQLKeywords() {
    return "ALLOW,APPLY,BATCH,COLUMNFAMILY,ENTRIES,EXPLAIN,FILTERING,IF,ILIKE,INDEX,INFINITY,KEYSPACE,"
        + "LIMIT,MATERIALIZED,MODIFY,NAN,NORECURSIVE,OFFSET,RENAME,RETURNING,TOKEN,TRUNCATE,TTL,"
        + "UNLOGGED,UPSERT,USE";
  }

  @Override
  public String getNumericFunctions() {
    return functions(Functions.Family.NUMERIC);
  }

  @Override
  public String getStringFunctions() {
    return functions(Functions.Family.STRING);
  }

  @Override
  public String getSystemFunctions() {
    return functions(Functions.Family.SYSTEM);
  }

  @Override
  public String getTimeDateFunctions() {
    return functions(Functions.Family.TIME);
  }
}
