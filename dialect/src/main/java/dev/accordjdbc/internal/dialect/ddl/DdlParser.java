package dev.accordjdbc.internal.dialect.ddl;

import static java.util.Objects.requireNonNullElse;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.schema.TableName;
import dev.accordjdbc.internal.dialect.text.Lexer;
import dev.accordjdbc.internal.dialect.text.StatementText;
import dev.accordjdbc.internal.dialect.text.Token;
import dev.accordjdbc.internal.dialect.text.TokenReader;
import dev.accordjdbc.internal.dialect.type.DataType;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Parses DDL by hand from tokens. SQL's and CQL's forms overlap and mix, and JSqlParser knows none
 * of CQL's.
 */
public final class DdlParser {
  private final TokenReader reader;
  private final @Nullable String keyspace;
  private final Function<TableName, @Nullable DataType> userTypes;

  private DdlParser(
      StatementText text,
      @Nullable String keyspace,
      Function<TableName, @Nullable DataType> userTypes) {
    reader = new TokenReader(text);
    this.keyspace = keyspace;
    this.userTypes = userTypes;
  }

  /** Whether the statement is about the schema. Roles are not. */
  public static boolean recognises(StatementText text) {
    TokenReader reader = new TokenReader(text);
    if (Clauses.acceptAny(reader, "create", "alter", "drop")) {
      return !Clauses.atAny(reader, "role", "user", "identity", "generated");
    }
    return reader.at("truncate") || reader.at("comment", "on") || reader.at("security", "label");
  }

  /**
   * Parses a statement that {@link #recognises} accepts.
   *
   * @param keyspace the connection's
   * @param userTypes finds a user-defined type, or gives null
   */
  public static Ddl parse(
      StatementText text,
      @Nullable String keyspace,
      Function<TableName, @Nullable DataType> userTypes) {
    if (text.tokens().stream().anyMatch(token -> token.type() == Token.Type.MARKER)) {
      throw Failure.SYNTAX.because(
          "A statement that changes the schema takes no parameters. Write the values out.");
    }
    DdlParser parser = new DdlParser(text, keyspace, userTypes);
    Ddl ddl = parser.statement();
    if (!(ddl instanceof Ddl.Cql || ddl instanceof Ddl.CopyTable)) {
      parser.reader.expectEnd();
    }
    return ddl;
  }

  private Ddl statement() {
    if (reader.accept("create")) {
      return create();
    }
    if (reader.accept("alter")) {
      return alter();
    }
    if (reader.accept("drop")) {
      return drop();
    }
    if (reader.accept("truncate")) {
      return truncate();
    }
    return reader.accept("comment", "on") ? comment() : asCql();
  }

  private Ddl create() {
    boolean orReplace = reader.accept("or", "replace");
    if (reader.accept("view")) {
      boolean ifNotExists = ifNotExists();
      TableName name = tableName();
      List<String> columns = reader.at("(") ? Clauses.names(reader) : List.of();
      reader.expect("as");
      return new Ddl.CreateView(name, orReplace, ifNotExists, columns, query(0));
    }
    if (orReplace) {
      return other();
    }
    if (acceptTable()) {
      return createTable();
    }
    if (reader.at("index") || reader.at("unique", "index")) {
      return createIndex();
    }
    if (reader.accept("sequence")) {
      boolean ifNotExists = ifNotExists();
      return new Ddl.CreateSequence(tableName(), ifNotExists, SequenceClauses.read(reader));
    }
    if (reader.at("schema") && !follows("with")) {
      reader.next();
      boolean ifNotExists = ifNotExists();
      return new Ddl.CreateSchema(reader.name(), ifNotExists);
    }
    return other();
  }

  private Ddl createTable() {
    boolean ifNotExists = ifNotExists();
    TableName name = tableName();
    if (reader.accept("like")) {
      return new Ddl.CopyTable(tableName(), asCql());
    }
    boolean namesOnly =
        reader.at("(") && (reader.peek(2).is(",") || reader.peek(2).is(")")) && follows("as");
    if (namesOnly || reader.at("as")) {
      List<String> columns = namesOnly ? Clauses.names(reader) : List.of();
      reader.expect("as");
      boolean noData = endsWith("with", "no", "data");
      return new Ddl.CreateTableAs(
          name,
          ifNotExists,
          columns,
          query(noData ? 3 : endsWith("with", "data") ? 2 : 0),
          !noData);
    }
    TableElements elements =
        new ElementParser(reader, parentKeyspace(name), userTypesOf(name)).readList();
    if (!reader.accept("with")) {
      return new Ddl.CreateTable(name, ifNotExists, elements, null);
    }
    return elements.onlyCql() && elements.primaryKey() != null
        ? asCql()
        : new Ddl.CreateTable(name, ifNotExists, elements, TableOptions.read(reader));
  }

  private Ddl createIndex() {
    boolean unique = reader.accept("unique");
    reader.expect("index");
    if (!reader.peek(1).is("on")) {
      reader.accept("concurrently");
    }
    boolean ifNotExists = ifNotExists();
    String name = reader.at("on") ? null : reader.tableName("").name();
    reader.expect("on");
    TableName table = tableName();
    if (reader.accept("using") && !Clauses.acceptAny(reader, "btree", "hash")) {
      throw Failure.NOT_SUPPORTED.because("This index method is not supported. Leave out USING.");
    }
    if (!unique
        && Stream.of("keys", "values", "entries", "full")
            .anyMatch(part -> reader.at("(", part, "("))) {
      return asCql();
    }
    List<String> columns = Clauses.names(reader);
    if (reader.accept("include")) {
      // Cassandra's indexes lead to whole rows, so there is nothing more to include.
      Clauses.names(reader);
    }
    if (!unique && Clauses.atAny(reader, "using", "with")) {
      return asCql();
    }
    if (reader.at("where")) {
      throw Failure.NOT_SUPPORTED.because("Partial indexes are not supported. Leave out WHERE.");
    }
    return new Ddl.CreateIndex(name, ifNotExists, table, columns, unique);
  }

  private Ddl alter() {
    if (acceptTable()) {
      boolean ifExists = ifExists();
      if (reader.peek(1).isName()
          && !Stream.of("add", "alter", "drop", "rename", "with").anyMatch(reader.peek(1)::is)) {
        reader.accept("only");
      }
      TableName name = tableName();
      return new Ddl.AlterTable(
          name,
          ifExists,
          new AlterationParser(reader, parentKeyspace(name), userTypesOf(name)).read());
    }
    if (reader.accept("sequence")) {
      boolean ifExists = ifExists();
      return new Ddl.AlterSequence(tableName(), ifExists, SequenceClauses.read(reader));
    }
    return other();
  }

  private Ddl drop() {
    if (reader.accept("index")) {
      boolean ifExists = ifExists();
      TableName name = reader.tableName(follows("on") ? "" : keyspace);
      TableName table = reader.accept("on") ? tableName() : null;
      Clauses.cascade(reader);
      return new Ddl.DropIndex(name, ifExists, table);
    }
    if (Clauses.atAny(reader, "schema", "keyspace")) {
      boolean cql = reader.next().is("keyspace");
      boolean ifExists = ifExists();
      return new Ddl.DropSchema(reader.name(), ifExists, cql || Clauses.cascade(reader));
    }
    Table.Sort sort =
        acceptTable()
            ? Table.Sort.TABLE
            : reader.accept("view")
                ? Table.Sort.VIEW
                : reader.accept("sequence") ? Table.Sort.SEQUENCE : null;
    if (sort == null) {
      return other();
    }
    boolean ifExists = ifExists();
    List<TableName> names = Clauses.commaSeparated(reader, this::tableName);
    ifExists |= ifExists();
    return new Ddl.Drop(sort, names, ifExists, Clauses.cascade(reader));
  }

  private Ddl truncate() {
    acceptTable();
    List<TableName> names = Clauses.commaSeparated(reader, this::tableName);
    boolean restart =
        !reader.accept("continue", "identity") && reader.accept("restart", "identity");
    return new Ddl.Truncate(names, restart, Clauses.cascade(reader));
  }

  private Ddl comment() {
    TableName table;
    String column = null;
    if (Clauses.acceptAny(reader, "table", "view", "sequence")) {
      table = tableName();
    } else if (reader.accept("column")) {
      table = reader.peek(3).is(".") ? tableName() : unqualifiedName();
      reader.expect(".");
      column = reader.name();
    } else {
      return asCql();
    }
    reader.expect("is");
    return new Ddl.Comment(table, column, reader.accept("null") ? "" : Clauses.string(reader));
  }

  /** What only CQL has, or neither does. */
  private Ddl other() {
    if (Clauses.atAny(reader, "keyspace", "schema")) {
      // The connection's own keyspace need not exist for these.
      return new Ddl.Cql(reader.statement().source(), null);
    }
    if (Clauses.atAny(
        reader, "type", "function", "aggregate", "materialized", "trigger", "custom")) {
      return asCql();
    }
    if (Clauses.atAny(reader, "temp", "temporary", "global", "local")) {
      throw Failure.NOT_SUPPORTED.because(
          "Cassandra has nothing temporary. Create an ordinary one and drop it afterwards.");
    }
    throw reader.expected("TABLE, INDEX, VIEW, SEQUENCE, SCHEMA or one of CQL's objects");
  }

  private Ddl.Cql asCql() {
    return new Ddl.Cql(reader.statement().source(), keyspace);
  }

  /** The rest of the statement but for its last tokens. */
  private StatementText query(int trailingTokens) {
    int size = reader.statement().tokens().size();
    if (reader.position() >= size - trailingTokens) {
      throw reader.expected("a query");
    }
    String text = reader.statement().source(reader.position(), size - trailingTokens);
    reader.seek(size);
    return Lexer.statement(text);
  }

  private boolean follows(String word) {
    List<Token> tokens = reader.statement().tokens();
    return tokens.subList(reader.position(), tokens.size()).stream()
        .anyMatch(token -> token.is(word));
  }

  private boolean endsWith(String... words) {
    TokenReader end = new TokenReader(reader.statement());
    end.seek(Math.max(0, reader.statement().tokens().size() - words.length));
    return end.at(words);
  }

  private boolean acceptTable() {
    return Clauses.acceptAny(reader, "table", "columnfamily");
  }

  private boolean ifExists() {
    return reader.accept("if", "exists");
  }

  private boolean ifNotExists() {
    return reader.accept("if", "not", "exists");
  }

  private TableName tableName() {
    return reader.tableName(keyspace);
  }

  private TableName unqualifiedName() {
    Token name = reader.next();
    return new TokenReader(new StatementText(reader.statement().text(), List.of(name)))
        .tableName(keyspace);
  }

  private String parentKeyspace(TableName table) {
    return requireNonNullElse(keyspace, table.keyspace());
  }

  private Function<String, @Nullable DataType> userTypesOf(TableName table) {
    return type -> userTypes.apply(new TableName(table.keyspace(), type));
  }
}
