package dev.accordjdbc.internal.dialect.cql;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.accordjdbc.internal.dialect.CqlText;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.schema.Catalog;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.schema.TableName;
import dev.accordjdbc.internal.dialect.text.Script;
import dev.accordjdbc.internal.dialect.text.StatementText;
import dev.accordjdbc.internal.dialect.text.Token;
import dev.accordjdbc.internal.dialect.text.TokenReader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A CQL query, write, batch or block, read as far as the driver needs. The server checks the rest.
 */
public final class CqlStatement {
  /** What sort of statement it is. */
  public enum Sort {
    QUERY,
    WRITE,
    BATCH,
    BLOCK
  }

  private static final Set<String> WRITE_VERBS = Set.of("insert", "update", "delete");

  private final StatementText text;
  private final Markers markers;
  private final Sort sort;
  private final List<TableReference> tables;
  private final List<CqlWrite> writes = new ArrayList<>();
  private final Set<CqlWrite.Modifier> modifiers = EnumSet.noneOf(CqlWrite.Modifier.class);

  /** For each write, the rows without which its own IF or its block's does not hold. */
  private final Map<TableReference, List<ExistingRow>> preconditions = new HashMap<>();

  private List<CqlWrite.Relation> where = List.of();
  private boolean selects;
  private boolean guarded;

  public CqlStatement(StatementText text) {
    this.text = text;
    markers = new Markers(text);
    tables = TableReference.all(text);
    TokenReader in = new TokenReader(text);
    if (in.at("select")) {
      sort = Sort.QUERY;
      selects = true;
      readWhere(in);
    } else if (in.at("begin")) {
      sort = Script.isBatch(text.tokens()) ? Sort.BATCH : Sort.BLOCK;
      readMembers(in);
    } else {
      sort = Sort.WRITE;
      readWrite(in, List.of());
      in.expectEnd();
    }
    if (tables.isEmpty()) {
      throw Failure.SYNTAX.because("The batch or block names no table. Put a statement in it.");
    }
  }

  private void readWhere(TokenReader in) {
    while (!in.atEnd() && !in.at("where")) {
      Brackets.skip(in);
    }
    if (in.accept("where")) {
      where = new WriteParser(in, markers).relations();
    }
  }

  private void readMembers(TokenReader in) {
    if (sort == Sort.BATCH) {
      in.seek(in.peek(1).is("batch") ? 1 : 2);
      in.expect("batch");
      modifiers.addAll(new WriteParser(in, markers).using());
    }
    Map<String, ExistingRow> lets = new HashMap<>();
    List<ExistingRow> asked = List.of();
    while (!in.atEnd()) {
      if (in.peek().isOneOf(WRITE_VERBS)) {
        readWrite(in, asked);
      } else if (sort == Sort.BLOCK && in.at("let") && in.peek(2).is("=")) {
        in.next();
        ExistingRow.readLet(in, markers, lets);
      } else if (sort == Sort.BLOCK && in.accept("if")) {
        guarded = true;
        asked = ExistingRow.readConditions(in, markers, lets);
      } else if (sort == Sort.BLOCK && (in.accept("end", "if") || in.accept("else"))) {
        asked = List.of();
      } else if (sort == Sort.BLOCK) {
        selects |= in.at("select");
        Brackets.skip(in);
      } else if (!in.accept(";")) {
        in.expect("apply", "batch");
        in.expectEnd();
      }
    }
  }

  private void readWrite(TokenReader in, List<ExistingRow> askedByBlock) {
    CqlWrite write = new WriteParser(in, markers).write();
    preconditions.put(
        write.table(), write.isConditional() ? ExistingRow.askedBy(write) : askedByBlock);
    writes.add(write);
    modifiers.addAll(write.modifiers());
  }

  public StatementText text() {
    return text;
  }

  public Sort sort() {
    return sort;
  }

  public Markers markers() {
    return markers;
  }

  /** Every table that it reads or writes, in the order of the text. */
  public List<TableReference> tables() {
    return tables;
  }

  public List<CqlWrite> writes() {
    return Collections.unmodifiableList(writes);
  }

  /** The WHERE clause of a query. */
  public List<CqlWrite.Relation> where() {
    return where;
  }

  public boolean uses(CqlWrite.Modifier modifier) {
    return modifiers.contains(modifier);
  }

  /**
   * Whether the query has these keywords in a row. CQL reserves enough of them for that to be safe.
   */
  public boolean has(String... keywords) {
    for (TokenReader in = new TokenReader(text); !in.atEnd(); in.next()) {
      if (in.at(keywords)) {
        return true;
      }
    }
    return false;
  }

  /** Whether it is a query, or a block with a SELECT. */
  public boolean selects() {
    return selects;
  }

  /** Whether it is a block with an IF, of which the server does not say whether it applied. */
  public boolean isGuardedBlock() {
    return guarded;
  }

  /** Whether one of its writes has an IF clause. */
  public boolean isConditional() {
    return writes.stream().anyMatch(CqlWrite::isConditional);
  }

  /** Whether a condition lets this write of the statement apply only to a row that is there. */
  boolean needsItsRow(CqlWrite write, Function<TableReference, Table> resolved, Inputs inputs) {
    return requireNonNull(preconditions.get(write.table())).stream()
        .anyMatch(row -> row.proves(write, resolved, inputs));
  }

  /** The table that a reference names, which must hold rows of its own. */
  public Table resolve(TableReference reference, Catalog catalog, @Nullable String keyspace) {
    TokenReader in = new TokenReader(text);
    in.seek(reference.start());
    TableName name = in.tableName(keyspace);
    Table table = catalog.find(name);
    if (table == null) {
      throw Failure.UNKNOWN_TABLE.because("Table " + name + " does not exist.");
    }
    Table.Sort kind = table.definition().sort();
    if (kind == Table.Sort.VIEW || kind == Table.Sort.SEQUENCE) {
      throw Failure.NOT_SUPPORTED.because(
          name
              + " is an SQL "
              + kind.name().toLowerCase(Locale.ROOT)
              + ", which CQL cannot use. Write the statement in SQL.");
    }
    return table;
  }

  /**
   * The text for the server: tables have their keyspaces, markers no names, and the literals that
   * SQL spells differently are CQL's.
   */
  public String render(Function<TableReference, Table> resolved) {
    TextEdits edits = new TextEdits(text);
    List<Token> tokens = text.tokens();
    Iterator<TableReference> references = tables.iterator();
    TableReference next = references.hasNext() ? references.next() : null;
    for (int i = 0; i < tokens.size(); i++) {
      Token token = tokens.get(i);
      if (next != null && i == next.start()) {
        edits.replace(i, next.end(), resolved.apply(next).name().toCql());
        next = references.hasNext() ? references.next() : null;
      } else if (token.type() == Token.Type.NAMED_MARKER) {
        edits.replace(i, i + 1, "?");
      } else if (token.type() == Token.Type.BYTES) {
        edits.replace(i, i + 1, "0x" + token.value());
      } else if (token.type() == Token.Type.STRING) {
        int start = Words.isTypedLiteral(tokens.get(i - 1), token) ? i - 1 : i;
        edits.replace(start, i + 1, CqlText.string(token.value()));
      } else if (i == 0 && token.is("upsert")) {
        edits.replace(i, i + 1, "INSERT");
      } else if (token.is("<>")) {
        edits.replace(i, i + 1, "!=");
      } else if (i == 1
          && sort == Sort.QUERY
          && token.is("*")
          && next != null
          && next.start() == 3) {
        edits.replace(i, i + 1, declaredColumns(resolved.apply(next)));
      }
    }
    return edits.result();
  }

  /** The star means the same columns, in the same order, as it does in SQL. */
  private static String declaredColumns(Table table) {
    return table.visibleColumns().stream().map(Column::toCql).collect(joining(", "));
  }
}
