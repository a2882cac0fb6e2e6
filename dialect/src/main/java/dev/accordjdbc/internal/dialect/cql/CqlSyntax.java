package dev.accordjdbc.internal.dialect.cql;

import static java.util.Objects.requireNonNull;

import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.text.Script;
import dev.accordjdbc.internal.dialect.text.StatementText;
import dev.accordjdbc.internal.dialect.text.Token;
import dev.accordjdbc.internal.dialect.text.TokenReader;
import dev.accordjdbc.internal.dialect.type.Kind;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Tells CQL from SQL by tokens. No parser is tried first, because an SQL parser misreads some CQL:
 * SELECT JSON a as a column with an alias, for one.
 */
public final class CqlSyntax {
  private static final Pattern FUNCTIONS =
      Pattern.compile(
          "token|ttl|(?:max)?writetime|(?:to|from)json|(?:min|max)timeuuid|tounixtimestamp|dateof|unixtimestampof|currenttimeuuid"
              + "|[a-z]+asblob|blobas[a-z]+|similarity(?:cosine|euclidean|dotproduct)|map(?:keys|values)"
              + "|collection(?:count|min|max|sum|avg)|mask(?:null|default|replace|inner|outer|hash)|format(?:bytes|time)|expr");

  /** SQL has functions like these with underscores. */
  private static final Set<String> CAMEL_CASE_FUNCTIONS =
      Set.of("totimestamp", "todate", "currenttimestamp", "currentdate", "currenttime");

  private static final Set<String> BEFORE_VALUE =
      Set.of(
          "select",
          "of",
          "contains",
          "key",
          "in",
          "when",
          "then",
          "else",
          "and",
          "or",
          "not",
          "between",
          "where",
          "on",
          "from",
          "values");
  private static final Set<String> AFTER_COLUMN =
      Set.of("from", "as", "is", "in", "like", "not", "and", "or", "between");
  private static final Set<String> CQL_UPDATE_WORDS =
      Set.of("set", "where", "and", "in", "null", "true", "false", "nan", "infinity");
  private static final Set<String> BEFORE_HINT = Set.of("select", "=", ",", "(");
  private static final Set<String> AFTER_CQL_TABLE =
      Set.of("where", "set", "(", "group", "order", "limit");
  private static final Set<String> BEFORE_RELATION = Set.of("where", "and");
  private static final Set<String> VALUE_STARTS =
      Set.of("key", "{", "[", "(", "-", "true", "false");

  private final TokenReader in;
  private final boolean query;
  private int depth;
  private boolean pastValues;

  private CqlSyntax(StatementText statement) {
    in = new TokenReader(statement);
    query = in.at("select");
  }

  /**
   * The first thing that makes a statement CQL, in words for a message, or null if it is SQL. The
   * way that a value is written never does.
   */
  public static @Nullable String clauseOf(StatementText statement) {
    if (Script.isBatch(statement.tokens())) {
      return "BEGIN BATCH";
    }
    if (Script.isBlock(statement.tokens())) {
      return "a BEGIN TRANSACTION block";
    }
    return TableReference.target(statement) == null ? null : new CqlSyntax(statement).find();
  }

  /** As {@link #clauseOf(StatementText)}, for what shows only beside the types of its table. */
  public static @Nullable String clauseOf(StatementText statement, Table table) {
    TokenReader in = new TokenReader(statement);
    if (table.hasCounters() && !in.at("select")) {
      return "a counter";
    }
    if (!namesItsTablePlainly(statement)) {
      return null;
    }
    boolean assigning = in.at("update");
    for (in.next(); !in.atEnd(); in.next()) {
      assigning &= !in.at("where");
      Column column =
          in.peek().isName() && !in.peek(-1).is(".") ? table.column(in.peek().value()) : null;
      if (column == null) {
        continue;
      }
      if (column.type().kind() == Kind.UDT
          && in.peek(1).is(".")
          && column.type().fieldNames().contains(in.peek(2).value())
          && !column.name().equals(table.name().name())) {
        return "a field of a user-defined type";
      }
      if (assigning
          && column.type().kind().isCollection()
          && (in.peek(1).is("+") || in.peek(1).is("-") || in.peek(-1).is("+"))) {
        return isKeyedEdit(statement, table) ? "an update of a collection" : null;
      }
    }
    return null;
  }

  /** SQL adds to collections too, and takes over where the rest of the UPDATE is beyond CQL. */
  private static boolean isKeyedEdit(StatementText statement, Table table) {
    TokenReader in = new TokenReader(statement);
    in.seek(requireNonNull(TableReference.target(statement)).end());
    boolean inWhere = false;
    for (; !in.atEnd(); in.next()) {
      inWhere |= in.at("where");
      if (!in.peek().isName()
          || in.peek(1).is(":")
          || in.peek().isOneOf(CQL_UPDATE_WORDS)
          || Words.isTypedLiteral(in.peek(), in.peek(1))) {
        continue;
      }
      Column column = table.column(in.peek().value());
      boolean allowed =
          column == null
              ? TermParser.atGenerated(in)
              : inWhere ? column.isKey() : in.peek(1).is("=") || column.type().isMultiCell();
      if (!allowed) {
        return false;
      }
    }
    return inWhere;
  }

  /** Whether its first table has no alias and no join, as CQL demands. */
  public static boolean namesItsTablePlainly(StatementText statement) {
    TableReference target = TableReference.target(statement);
    List<Token> tokens = statement.tokens();
    return target != null
        && (target.end() == tokens.size() || tokens.get(target.end()).isOneOf(AFTER_CQL_TABLE));
  }

  /** The names of the functions that the statement may call, among other words before brackets. */
  public static Set<String> callsOf(StatementText statement) {
    List<Token> tokens = statement.tokens();
    return IntStream.range(1, tokens.size())
        .filter(i -> tokens.get(i).is("(") && tokens.get(i - 1).isName())
        .mapToObj(i -> tokens.get(i - 1).value())
        .collect(Collectors.toSet());
  }

  /** Whether a bracket after this token opens a list, rather than picking an element. */
  static boolean opensList(Token before) {
    return before.type() == Token.Type.SYMBOL ? !before.is("]") : before.isOneOf(BEFORE_VALUE);
  }

  /** Whether the next tokens call a function that SQL does not have. */
  static boolean atCqlFunction(TokenReader in) {
    Token name = in.peek();
    if (name.type() != Token.Type.WORD || !in.peek(1).is("(")) {
      return false;
    }
    String plain = Words.functionName(name);
    return FUNCTIONS.matcher(plain).matches()
        || CAMEL_CASE_FUNCTIONS.contains(name.value())
        || (CAMEL_CASE_FUNCTIONS.contains(plain) && in.peek(2).is("now"));
  }

  private @Nullable String find() {
    if (in.at("select", "json") && startsSelectors(in.peek(2), in.peek(3))) {
      return "SELECT JSON";
    }
    if (in.at("delete") && !in.peek(1).is("from")) {
      return "DELETE of columns";
    }
    if (Words.isInsert(in.peek())) {
      in.seek(requireNonNull(TableReference.target(in.statement())).end());
      if (in.at("json")) {
        return "INSERT JSON";
      }
    } else {
      in.next();
    }
    for (; !in.atEnd(); in.next()) {
      String clause = in.peek().type() == Token.Type.SYMBOL ? symbol() : word();
      if (clause != null) {
        return clause;
      }
    }
    return null;
  }

  private static boolean startsSelectors(Token first, Token second) {
    return first.is("*") ? second.is("from") : first.isName() && !first.isOneOf(AFTER_COLUMN);
  }

  private @Nullable String symbol() {
    depth += Brackets.depthChange(in.peek());
    // Empty brackets after a name are SQL's array type.
    if (in.at("[") && !in.peek(1).is("]") && !opensList(behind(1)) && !behind(1).is("array")) {
      return "an element of a collection";
    }
    if (atTypeHint()) {
      return "a type hint";
    }
    return in.at("+=") || in.at("-=") ? in.peek().value() : null;
  }

  private @Nullable String word() {
    if (atCqlFunction(in) && !behind(1).is(")") && !behind(1).is("as")) {
      String name = in.peek().value();
      return !query && TermParser.atGenerated(in) ? null : name + "()";
    }
    if (depth != 0 || in.peek().type() != Token.Type.WORD) {
      return null;
    }
    pastValues |= in.at("where") || in.at("values");
    return switch (in.peek().value()) {
      case "if" -> !query && pastValues && !in.peek(1).is("(") ? "IF" : null;
      case "using" -> atUsing() ? "USING " + in.peek(1).value().toUpperCase(Locale.ROOT) : null;
      case "allow" -> in.at("allow", "filtering") ? "ALLOW FILTERING" : null;
      case "per" -> in.at("per", "partition", "limit") ? "PER PARTITION LIMIT" : null;
      case "ann" -> in.at("ann", "of") ? "ANN OF" : null;
      case "contains" -> atContains() ? "CONTAINS" : null;
      case "with" -> query && in.peek(2).is("=") ? "WITH options" : null;
      default -> null;
    };
  }

  private boolean atTypeHint() {
    return in.at("(")
        && behind(1).isOneOf(BEFORE_HINT)
        && in.peek(1).type() == Token.Type.WORD
        && in.peek(2).is(")")
        && (isLiteralOrMarker(in.peek(3)) || in.peek(3).is("{"));
  }

  private boolean atUsing() {
    return (in.peek(1).is("ttl") || in.peek(1).is("timestamp"))
        && (isLiteralOrMarker(in.peek(2)) || in.peek(2).is("-"));
  }

  private boolean atContains() {
    int column = behind(1).is("not") ? 2 : 1;
    return behind(column).isName()
        && !behind(column).is("not")
        && behind(column + 1).isOneOf(BEFORE_RELATION)
        && (isLiteralOrMarker(in.peek(1)) || in.peek(1).isOneOf(VALUE_STARTS));
  }

  private static boolean isLiteralOrMarker(Token token) {
    return !token.isName() && token.type() != Token.Type.SYMBOL && token.type() != Token.Type.END;
  }

  private Token behind(int distance) {
    return in.peek(-Math.min(distance, in.position()));
  }
}
