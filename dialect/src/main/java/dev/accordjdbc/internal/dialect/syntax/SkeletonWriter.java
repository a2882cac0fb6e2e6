package dev.accordjdbc.internal.dialect.syntax;

import dev.accordjdbc.internal.dialect.CqlText;
import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.text.StatementText;
import dev.accordjdbc.internal.dialect.text.Token;
import dev.accordjdbc.internal.dialect.text.TokenReader;
import dev.accordjdbc.internal.dialect.type.SqlType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads a statement's tokens into the text and slots of its {@link Skeleton}. */
final class SkeletonWriter {
  /** Functions whose arguments the standard separates by words instead of commas. */
  private static final Map<String, Set<String>> SEPARATORS =
      Map.of(
          "extract", Set.of("from"),
          "position", Set.of("in"),
          "substring", Set.of("from", "for"),
          "overlay", Set.of("placing", "from", "for"));

  private static final Set<String> SYMBOLS =
      Set.of("( ) , . * / % + - = <> != < <= > >= || :: & | ^".split(" ", -1));
  private static final Set<String> OPERAND_ENDS = Set.of(")", "end", "null", "true", "false");

  /** The tokens that a form of {@link #appendRespelled} starts with. */
  private static final Set<String> RESPELLED =
      Set.of("overriding", "grouping", "(", "array", ")", "]", "~", "!", "::", "pg_catalog");

  private static final String BRANCHES = "case branches";
  private static final String SUBJECT = "case subject";
  private static final String SIGNED_SUBJECT = "signed case subject";

  private final TokenReader reader;
  private final Atoms atoms;
  private final BitSet keywords;
  private final StringBuilder text = new StringBuilder(128);
  private final List<Object> slots = new ArrayList<>();
  private final List<Integer> slotTokens = new ArrayList<>();

  /** For each token, where its part of the text starts. */
  private final int[] offsets;

  /** For each open parenthesis, the word before it; and each CASE that awaits its first WHEN. */
  private final Deque<String> callers = new ArrayDeque<>();

  private int overridingSlot = -1;
  private boolean afterOperand;
  private String previous = "";

  SkeletonWriter(StatementText statement, Function<Object, Node> literal) {
    reader = new TokenReader(statement);
    atoms = new Atoms(reader, literal);
    keywords = Keywords.find(statement.tokens());
    offsets = new int[statement.tokens().size()];
    while (!reader.atEnd()) {
      int first = reader.position();
      int offset = text.length();
      String word = reader.peek().type() == Token.Type.WORD ? reader.peek().value() : "";
      appendNext();
      Arrays.fill(offsets, first, reader.position(), offset);
      previous = word;
    }
  }

  String text() {
    return text.toString();
  }

  List<Object> slots() {
    return slots;
  }

  /** The slot of the last OVERRIDING clause, or -1. */
  int overridingSlot() {
    return overridingSlot;
  }

  /** Where the slot's token starts in the statement, from 1. */
  int positionOf(int slot) {
    return reader.statement().tokens().get(slotTokens.get(slot)).start() + 1;
  }

  List<@Nullable String> parameterNames() {
    return atoms.parameterNames();
  }

  /** A syntax error at the token that became this place in the text. */
  DbException errorAt(int offset) {
    int token = 0;
    while (token < offsets.length && offsets[token] < offset) {
      token++;
    }
    return errorAtToken(token);
  }

  DbException errorAtSlot(int slot) {
    return errorAtToken(slotTokens.get(slot));
  }

  /** The parser may have looked one token past the fault. No value is quoted. */
  private DbException errorAtToken(int index) {
    String clause = Keywords.unsupported(reader.statement().tokens());
    if (clause != null) {
      return Skeleton.unsupported(clause);
    }
    reader.seek(index);
    Token token = reader.peek();
    String place =
        switch (token.type()) {
          case END -> "the end of the statement";
          case WORD, QUOTED_NAME, SYMBOL ->
              CqlText.name(token.value().substring(0, Math.min(token.value().length(), 60)));
          default -> "a value";
        };
    return Failure.SYNTAX.because(
        "Syntax error at position " + (token.start() + 1) + ", at or just before " + place + ".");
  }

  private void appendNext() {
    int index = reader.position();
    Token token = reader.peek();
    boolean qualified = index > 0 && reader.statement().tokens().get(index - 1).is(".");
    Node atom = (qualified && token.isName()) || keywords.get(index) ? null : atoms.read();
    String caller = callers.isEmpty() ? "" : callers.peek();
    if (atom != null) {
      appendAtom(atom, index);
    } else if (token.isOneOf(RESPELLED) && appendRespelled(index, caller)) {
      return;
    } else if (token.is("::") || (token.is("as") && caller.equals("cast"))) {
      append(reader.next().value(), false);
      appendQuoted(SqlType.readForCast(reader), index);
    } else if (token.isOneOf(SEPARATORS.getOrDefault(caller, Set.of()))) {
      appendSeparator(caller, reader.next());
    } else if (keywords.get(index)) {
      appendKeyword(reader.next().value(), caller);
    } else if (token.isName()) {
      appendQuoted(reader.next().value(), index);
    } else if (!afterOperand && (token.is("+") || token.is("-"))) {
      appendSigns();
    } else {
      appendSymbol(token);
    }
  }

  /** Moves past a form that the parser is given in other words or not at all, if one comes next. */
  private boolean appendRespelled(int index, String caller) {
    if (reader.accept("overriding", "system", "value")) {
      overridingSlot = addSlot(WriteNode.Overriding.SYSTEM, index);
    } else if (reader.accept("overriding", "user", "value")) {
      overridingSlot = addSlot(WriteNode.Overriding.USER, index);
    } else if (reader.accept("grouping", "sets", "(")) {
      openCall(Node.Invoke.GROUPING_SETS, index);
    } else if (caller.equals(Node.Invoke.GROUPING_SETS)
        && !afterOperand
        && reader.accept("(", ")")) {
      appendAtom(new Node.Row(List.of()), index);
    } else if (reader.accept("array", "[")) {
      openCall(Node.Invoke.ARRAY, index);
    } else if (reader.peek(3).is("(") && reader.accept(")", "=", "row")) {
      // The parser has no ROW in SET (a, b) = ROW (1, 2).
      callers.poll();
      append(") =", false);
    } else if (reader.accept("]")) {
      callers.poll();
      append(")", true);
    } else if (afterOperand && (reader.at("~") || reader.at("!", "~"))) {
      append(
          (reader.accept("!") ? "!" : "") + reader.next().value() + (reader.accept("*") ? "*" : ""),
          false);
    } else {
      // PostgreSQL's tools write these around built-in functions and the names of sequences.
      return reader.accept("::", "regclass")
          || (reader.peek(3).is("(") && reader.accept("pg_catalog", "."));
    }
    return true;
  }

  private void openCall(String function, int index) {
    appendQuoted(function, index);
    append("(", false);
    callers.push(function);
  }

  /** JSqlParser reads "CASE - a" as a subtraction, so such a subject gets parentheses. */
  private void appendKeyword(String word, String caller) {
    if (word.equals("when") && (caller.equals(SUBJECT) || caller.equals(SIGNED_SUBJECT))) {
      append(callers.pop().equals(SIGNED_SUBJECT) ? ")" : "", true);
      // Until its END, so that a later WHEN does not close the subject of a CASE around it.
      callers.push(BRANCHES);
    } else if (word.equals("end") && caller.equals(BRANCHES)) {
      callers.pop();
    }
    append(word.equals("upsert") ? "insert" : word, OPERAND_ENDS.contains(word));
    if (word.equals("case")) {
      boolean signed = reader.at("-") || reader.at("+");
      callers.push(signed ? SIGNED_SUBJECT : SUBJECT);
      append(signed ? "(" : "", false);
    }
  }

  private void appendSeparator(String caller, Token word) {
    if (word.is("for") && caller.equals("substring") && !hasStart()) {
      append(",", false);
      appendAtom(new Node.Literal(1), reader.position() - 1);
    }
    append(",", false);
  }

  /** Whether the innermost open call already has a second argument. */
  private boolean hasStart() {
    int depth = 0;
    for (int i = text.length() - 1; depth >= 0; i--) {
      char c = text.charAt(i);
      if (c == ',' && depth == 0) {
        return true;
      }
      depth += c == ')' ? 1 : c == '(' ? -1 : 0;
    }
    return false;
  }

  /** JSqlParser takes one sign before an operand, and SQL any number. */
  private void appendSigns() {
    boolean negative = false;
    while (reader.at("+") || reader.at("-")) {
      negative ^= reader.next().is("-");
    }
    append(negative ? "-" : "+", false);
  }

  private void appendSymbol(Token token) {
    if (!SYMBOLS.contains(token.value())) {
      throw errorAtToken(reader.position());
    }
    if (token.is("(")) {
      callers.push(previous);
    } else if (token.is(")")) {
      callers.poll();
    }
    append(reader.next().value(), token.is(")"));
  }

  /** The parser sees a numbered marker. */
  private void appendAtom(Node atom, int token) {
    text.append('?').append(addSlot(atom, token));
    append("", true);
  }

  /** The parser sees a quoted name. */
  private void appendQuoted(Object nameOrType, int token) {
    text.append('"').append(addSlot(nameOrType, token));
    append("\"", true);
  }

  private int addSlot(Object content, int token) {
    slots.add(content);
    slotTokens.add(token);
    return slots.size() - 1;
  }

  private void append(String part, boolean endsOperand) {
    text.append(part).append(' ');
    afterOperand = endsOperand;
  }
}
