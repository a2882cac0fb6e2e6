package dev.accordjdbc.internal.dialect.ddl;

import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.schema.ColumnRules;
import dev.accordjdbc.internal.dialect.schema.Constraint;
import dev.accordjdbc.internal.dialect.text.Token;
import dev.accordjdbc.internal.dialect.text.TokenReader;
import dev.accordjdbc.internal.dialect.type.CqlTypes;
import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.dialect.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the columns and constraints of one CREATE TABLE or ADD. */
final class ElementParser {
  private static final Map<String, DataType> SERIALS =
      Map.of(
          "smallserial", DataType.SMALLINT,
          "serial", DataType.INT,
          "serial4", DataType.INT,
          "bigserial", DataType.BIGINT,
          "serial8", DataType.BIGINT);

  private static final String[] COLUMN_CLAUSES = {
    "not",
    "null",
    "default",
    "primary",
    "unique",
    "check",
    "references",
    "constraint",
    "generated",
    "auto_increment",
    "collate",
    "comment",
    "static",
    "masked",
    "on"
  };

  private final TokenReader reader;
  private final ConstraintClauses clauses;
  private final Function<String, @Nullable DataType> userTypes;
  private final List<TableElements.ColumnSpec> columns = new ArrayList<>();
  private final List<Constraint> constraints = new ArrayList<>();
  private TableElements.@Nullable PrimaryKey primaryKey;
  private boolean onlyCql = true;

  /** The keyspace is where the parents of foreign keys are looked up. */
  ElementParser(
      TokenReader reader, String keyspace, Function<String, @Nullable DataType> userTypes) {
    this.reader = reader;
    clauses = new ConstraintClauses(reader, keyspace);
    this.userTypes = userTypes;
  }

  /** Reads a list in brackets. CQL allows a comma after the last element. */
  TableElements readList() {
    reader.expect("(");
    do {
      readElement();
    } while (reader.accept(",") && !reader.at(")"));
    reader.expect(")");
    return elements();
  }

  TableElements readOne() {
    readElement();
    return elements();
  }

  static String readDefault(TokenReader reader) {
    return Clauses.upTo(reader, "a default value", r -> Clauses.atAny(r, COLUMN_CLAUSES));
  }

  private TableElements elements() {
    Clauses.distinct(columns.stream().map(TableElements.ColumnSpec::name).toList());
    return new TableElements(List.copyOf(columns), primaryKey, List.copyOf(constraints), onlyCql);
  }

  private void readElement() {
    // None of these words is reserved in CQL, so each may also start a column.
    boolean named =
        reader.at("constraint")
            && (Stream.of("unique", "foreign").anyMatch(reader.peek(2)::is)
                || (Stream.of("primary", "check").anyMatch(reader.peek(2)::is)
                    && !atColumnCalledConstraint()));
    String name = named && reader.accept("constraint") ? reader.name() : "";
    if (reader.accept("primary", "key")) {
      readPrimaryKey(name);
    } else if (named
        ? reader.at("unique")
        : reader.at("unique", "(") || reader.at("unique", "key") || reader.at("unique", "nulls")) {
      reader.expect("unique");
      String index = reader.accept("key") && !reader.at("(") ? reader.name() : "";
      clauses.readNullsDistinct();
      add(new Constraint.Unique(named ? name : index, Clauses.names(reader), true));
    } else if (reader.accept("foreign", "key")) {
      List<String> keyColumns = Clauses.names(reader);
      add(clauses.readReferences(name, keyColumns));
    } else if (reader.at("check", "(")) {
      reader.next();
      add(new Constraint.Check(name, Clauses.bracketed(reader)));
    } else if (named) {
      throw reader.expected("PRIMARY KEY, UNIQUE, FOREIGN KEY or CHECK");
    } else {
      readColumn();
    }
  }

  private boolean atColumnCalledConstraint() {
    return !reader.peek(reader.peek(2).is("primary") ? 4 : 3).is("(");
  }

  private void readPrimaryKey(String name) {
    reader.expect("(");
    List<String> key =
        new ArrayList<>(
            reader.at("(") ? Clauses.names(reader) : List.of(Clauses.keyColumn(reader)));
    int partitionColumns = key.size();
    while (reader.accept(",")) {
      key.add(Clauses.keyColumn(reader));
    }
    reader.expect(")");
    setPrimaryKey(name, Clauses.distinct(key), partitionColumns);
  }

  private void setPrimaryKey(String name, List<String> key, int partitionColumns) {
    if (primaryKey != null) {
      throw Failure.SYNTAX.because("A table has only one primary key.");
    }
    onlyCql &= name.isEmpty();
    primaryKey = new TableElements.PrimaryKey(name.isEmpty() ? null : name, key, partitionColumns);
    clauses.readCharacteristics();
  }

  private void readColumn() {
    String name = reader.name();
    Token first = reader.peek();
    DataType serial = first.type() == Token.Type.WORD ? SERIALS.get(first.value()) : null;
    Draft column;
    if (serial != null && userTypes.apply(first.value()) == null) {
      reader.next();
      column = new Draft(name, SqlType.of(serial));
      column.identity = new SequenceClauses();
      onlyCql = false;
    } else {
      int start = reader.position();
      column = new Draft(name, SqlType.read(reader, userTypes));
      onlyCql &= isCqlType(reader.statement().source(start, reader.position()));
    }
    while (!reader.atEnd() && !Clauses.atAny(reader, ",", ")")) {
      readColumnClause(column);
    }
    if (column.identity != null && column.rules.defaultSql() != null) {
      throw Failure.SYNTAX.because("The identity column " + name + " cannot also have a DEFAULT.");
    }
    ColumnRules rules = column.identity == null ? column.rules : column.rules.withNotNull(true);
    // CQL's grammar has STATIC first.
    String suffix = (column.isStatic ? " STATIC" : "") + column.cql;
    columns.add(
        new TableElements.ColumnSpec(
            name, column.type, rules, column.identity, column.remarks, suffix));
  }

  private boolean isCqlType(String text) {
    try {
      CqlTypes.parse(text, userTypes);
      return true;
    } catch (DbException e) {
      return false;
    }
  }

  private void readColumnClause(Draft column) {
    String name = reader.accept("constraint") ? reader.name() : "";
    if (reader.accept("primary", "key")) {
      setPrimaryKey(name, List.of(column.name), 1);
    } else if (reader.accept("static")) {
      column.isStatic = true;
    } else if (reader.at("masked") || (reader.at("check") && !reader.at("check", "("))) {
      column.cql += " " + Clauses.upTo(reader, "a clause", r -> r.at("primary"));
    } else {
      onlyCql = false;
      readSqlClause(column, name);
    }
  }

  private void readSqlClause(Draft column, String name) {
    if (reader.accept("not", "null")) {
      column.rules = column.rules.withNotNull(true);
    } else if (reader.accept("null")) {
      column.rules = column.rules.withNotNull(false);
    } else if (reader.accept("default")) {
      column.rules = column.rules.withDefault(readDefault(reader));
    } else if (reader.accept("unique")) {
      clauses.readNullsDistinct();
      add(new Constraint.Unique(name, List.of(column.name), true));
    } else if (reader.accept("check")) {
      add(new Constraint.Check(name, Clauses.bracketed(reader)));
    } else if (reader.at("references")) {
      add(clauses.readReferences(name, List.of(column.name)));
    } else if (Clauses.acceptAny(reader, "auto_increment", "autoincrement")) {
      column.identity = new SequenceClauses();
    } else if (reader.accept("generated")) {
      column.rules = column.rules.withGeneratedAlways(readAlways(reader));
      column.identity = readIdentity();
    } else if (reader.accept("comment")) {
      column.remarks = Clauses.string(reader);
    } else if (reader.at("collate")) {
      throw Failure.NOT_SUPPORTED.because(
          "COLLATE is not supported: text is compared by its code points. Leave the clause out.");
    } else {
      throw reader.expected("a column constraint, a comma or a closing bracket");
    }
  }

  /** Reads what follows GENERATED, and tells whether it is ALWAYS. */
  static boolean readAlways(TokenReader reader) {
    if (reader.accept("always")) {
      return true;
    }
    reader.expect("by", "default");
    return false;
  }

  private SequenceClauses readIdentity() {
    if (reader.at("as", "(")) {
      throw Failure.NOT_SUPPORTED.because(
          "Computed columns are not supported. Compute the value in a view.");
    }
    reader.expect("as", "identity");
    if (!reader.accept("(")) {
      return new SequenceClauses();
    }
    SequenceClauses sequence = SequenceClauses.read(reader);
    reader.expect(")");
    return sequence;
  }

  private void add(Constraint constraint) {
    onlyCql = false;
    constraints.add(clauses.finish(constraint));
  }

  /** A column whose clauses are being read. */
  private static final class Draft {
    final String name;
    final DataType type;
    ColumnRules rules;
    @Nullable SequenceClauses identity;
    @Nullable String remarks;
    boolean isStatic;
    String cql = "";

    Draft(String name, SqlType type) {
      this.name = name;
      this.type = type.type();
      rules = type.rules();
    }
  }
}
