package dev.accordjdbc.internal.jdbc.meta;

/** The listings of things that Cassandra does not have. They still have their specified columns. */
public enum EmptyListing {
  CATALOGS("TABLE_CAT"),
  CLIENT_INFO_PROPERTIES("NAME MAX_LEN:int DEFAULT_VALUE DESCRIPTION"),
  PROCEDURES(
      """
      PROCEDURE_CAT PROCEDURE_SCHEM PROCEDURE_NAME RESERVED1 RESERVED2 RESERVED3 REMARKS
      PROCEDURE_TYPE:short SPECIFIC_NAME
      """),
  PROCEDURE_COLUMNS(
      """
      PROCEDURE_CAT PROCEDURE_SCHEM PROCEDURE_NAME COLUMN_NAME COLUMN_TYPE:short DATA_TYPE:int
      TYPE_NAME PRECISION:int LENGTH:int SCALE:short RADIX:short NULLABLE:short REMARKS COLUMN_DEF
      SQL_DATA_TYPE:int SQL_DATETIME_SUB:int CHAR_OCTET_LENGTH:int ORDINAL_POSITION:int IS_NULLABLE
      SPECIFIC_NAME
      """),
  PSEUDO_COLUMNS(
      """
      TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME DATA_TYPE:int COLUMN_SIZE:int DECIMAL_DIGITS:int
      NUM_PREC_RADIX:int COLUMN_USAGE REMARKS CHAR_OCTET_LENGTH:int IS_NULLABLE
      """),
  SUPER_TABLES("TABLE_CAT TABLE_SCHEM TABLE_NAME SUPERTABLE_NAME"),
  SUPER_TYPES("TYPE_CAT TYPE_SCHEM TYPE_NAME SUPERTYPE_CAT SUPERTYPE_SCHEM SUPERTYPE_NAME"),
  /** These are columns that change by themselves; the application advances a version column. */
  VERSION_COLUMNS(KeyListings.ROW_COLUMNS);

  private final String layout;

  EmptyListing(String layout) {
    this.layout = layout;
  }

  public Listing create() {
    return new Listing(layout);
  }
}
