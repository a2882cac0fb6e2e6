package dev.accordjdbc.internal.hibernate;

import jakarta.persistence.TemporalType;
import java.time.temporal.TemporalAccessor;
import java.util.Calendar;
import java.util.Date;
import java.util.TimeZone;
import org.hibernate.boot.model.FunctionContributions;
import org.hibernate.boot.model.TypeContributions;
import org.hibernate.dialect.DatabaseVersion;
import org.hibernate.dialect.Dialect;
import org.hibernate.dialect.DmlTargetColumnQualifierSupport;
import org.hibernate.dialect.NationalizationSupport;
import org.hibernate.dialect.identity.IdentityColumnSupport;
import org.hibernate.dialect.pagination.LimitHandler;
import org.hibernate.dialect.pagination.OffsetFetchLimitHandler;
import org.hibernate.dialect.sequence.ANSISequenceSupport;
import org.hibernate.dialect.sequence.SequenceSupport;
import org.hibernate.dialect.unique.CreateTableUniqueDelegate;
import org.hibernate.dialect.unique.UniqueDelegate;
import org.hibernate.engine.jdbc.dialect.spi.DialectResolutionInfo;
import org.hibernate.engine.jdbc.env.spi.NameQualifierSupport;
import org.hibernate.exception.spi.SQLExceptionConversionDelegate;
import org.hibernate.exception.spi.ViolatedConstraintNameExtractor;
import org.hibernate.metamodel.mapping.EntityMappingType;
import org.hibernate.metamodel.spi.RuntimeModelCreationContext;
import org.hibernate.query.sqm.mutation.internal.inline.InlineMutationStrategy;
import org.hibernate.query.sqm.mutation.spi.SqmMultiTableInsertStrategy;
import org.hibernate.query.sqm.mutation.spi.SqmMultiTableMutationStrategy;
import org.hibernate.service.ServiceRegistry;
import org.hibernate.sql.ast.SqlAstTranslatorFactory;
import org.hibernate.sql.ast.spi.SqlAppender;
import org.hibernate.tool.schema.extract.spi.SequenceInformationExtractor;

/** The SQL that this driver takes, as Hibernate needs to know it. */
public class AccordDialect extends Dialect {
  private static final TimeZone UTC = TimeZone.getTimeZone("UTC");
  private static final int BATCH_SIZE = 50;

  public AccordDialect() {
    super(DatabaseVersion.make(6));
  }

  public AccordDialect(DialectResolutionInfo info) {
    super(info);
  }

  // Types

  @Override
  public void contributeTypes(TypeContributions types, ServiceRegistry services) {
    super.contributeTypes(types, services);
    CassandraTypes.contribute(types, this);
  }

  @Override
  public boolean equivalentTypes(int first, int second) {
    return super.equivalentTypes(first, second) || CassandraTypes.areStoredAlike(first, second);
  }

  @Override
  public int getDefaultTimestampPrecision() {
    return 3;
  }

  @Override
  public boolean doesRoundTemporalOnOverflow() {
    return false;
  }

  @Override
  public NationalizationSupport getNationalizationSupport() {
    return NationalizationSupport.IMPLICIT;
  }

  @Override
  public void appendBooleanValueString(SqlAppender appender, boolean value) {
    appender.appendSql(value);
  }

  /** SQL reads a timestamp literal as UTC, so an instant must be written in UTC. */
  @Override
  public void appendDateTimeLiteral(
      SqlAppender appender, TemporalAccessor value, TemporalType precision, TimeZone zone) {
    super.appendDateTimeLiteral(appender, value, precision, literalZone(precision, zone));
  }

  @Override
  public void appendDateTimeLiteral(
      SqlAppender appender, Date value, TemporalType precision, TimeZone zone) {
    super.appendDateTimeLiteral(appender, value, precision, literalZone(precision, zone));
  }

  @Override
  public void appendDateTimeLiteral(
      SqlAppender appender, Calendar value, TemporalType precision, TimeZone zone) {
    super.appendDateTimeLiteral(appender, value, precision, literalZone(precision, zone));
  }

  private static TimeZone literalZone(TemporalType precision, TimeZone zone) {
    return precision == TemporalType.TIMESTAMP ? UTC : zone;
  }

  /** A Java array or list in one column is a frozen CQL list. */
  @Override
  public boolean supportsStandardArrays() {
    return true;
  }

  // Queries

  @Override
  public void initializeFunctionRegistry(FunctionContributions functions) {
    super.initializeFunctionRegistry(functions);
    HqlFunctions.contribute(functions);
  }

  @Override
  public SqlAstTranslatorFactory getSqlAstTranslatorFactory() {
    return new AccordSqlTranslator.Factory();
  }

  @Override
  public LimitHandler getLimitHandler() {
    return OffsetFetchLimitHandler.INSTANCE;
  }

  @Override
  public boolean supportsOffsetInSubquery() {
    return true;
  }

  @Override
  public boolean supportsWindowFunctions() {
    return true;
  }

  @Override
  public boolean supportsDistinctFromPredicate() {
    return true;
  }

  // Writes

  /** The driver reads the rows of a batch together, which saves a round trip for each. */
  @Override
  public int getDefaultStatementBatchSize() {
    return BATCH_SIZE;
  }

  @Override
  public DmlTargetColumnQualifierSupport getDmlTargetColumnQualifierSupport() {
    return DmlTargetColumnQualifierSupport.TABLE_ALIAS;
  }

  @Override
  public String getNoColumnsInsertString() {
    return "default values";
  }

  /** Selects the ids and then names them, since Cassandra has no temporary tables. */
  @Override
  public SqmMultiTableMutationStrategy getFallbackSqmMutationStrategy(
      EntityMappingType entity, RuntimeModelCreationContext context) {
    return new InlineMutationStrategy(this);
  }

  @Override
  public SqmMultiTableInsertStrategy getFallbackSqmInsertStrategy(
      EntityMappingType entity, RuntimeModelCreationContext context) {
    return new RefusedInsertStrategy(entity.getEntityName());
  }

  @Override
  public SQLExceptionConversionDelegate buildSQLExceptionConversionDelegate() {
    return HibernateErrors::convert;
  }

  @Override
  public ViolatedConstraintNameExtractor getViolatedConstraintNameExtractor() {
    return HibernateErrors::constraintName;
  }

  // Identifiers

  @Override
  public SequenceSupport getSequenceSupport() {
    return new ANSISequenceSupport() {
      @Override
      public String getSequenceNextValString(String sequence) {
        return "select " + getSelectSequenceNextValString(sequence);
      }

      @Override
      public String getDropSequenceString(String sequence) {
        return "drop sequence if exists " + sequence;
      }
    };
  }

  @Override
  public SequenceInformationExtractor getSequenceInformationExtractor() {
    return new SequenceExtractor();
  }

  @Override
  public IdentityColumnSupport getIdentityColumnSupport() {
    return new IdentityColumns();
  }

  // Schema

  @Override
  public NameQualifierSupport getNameQualifierSupport() {
    return NameQualifierSupport.SCHEMA;
  }

  /** Declared with the table, a unique constraint costs no schema change and no scan. */
  @Override
  public UniqueDelegate getUniqueDelegate() {
    return new CreateTableUniqueDelegate(this);
  }

  @Override
  public boolean qualifyIndexName() {
    return false;
  }

  @Override
  public boolean dropConstraints() {
    return false;
  }

  @Override
  public String getCascadeConstraintsString() {
    return " cascade";
  }

  @Override
  public boolean supportsIfExistsBeforeTableName() {
    return true;
  }

  @Override
  public boolean supportsIfExistsBeforeConstraintName() {
    return true;
  }

  @Override
  public boolean supportsCommentOn() {
    return true;
  }

  @Override
  public boolean supportsAlterColumnType() {
    return true;
  }

  @Override
  public String getAlterColumnTypeString(String column, String type, String definition) {
    return "alter column " + column + " set data type " + type;
  }
}
