package dev.accordjdbc.internal.dialect.syntax;

import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.text.StatementText;
import dev.accordjdbc.internal.dialect.text.Token;
import dev.accordjdbc.internal.dialect.type.SqlType;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A statement reduced to its keywords and punctuation, with a numbered slot for each name, value
 * and type. This is what JSqlParser is given, so that none of its many dialects can take a name for
 * a keyword or read a literal in its own way. A slot that is never taken out again shows a clause
 * that would otherwise be ignored.
 */
final class Skeleton {
  /** All that decides the tree. The rest of a skeleton only words errors and names parameters. */
  record Shape(String text, List<Object> slots, boolean upsert) {
    int characters() {
      return text.length() + slots.stream().mapToInt(slot -> slot.toString().length()).sum();
    }
  }

  private final SkeletonWriter written;
  private final Shape shape;
  private final List<Object> slots;
  private final BitSet taken = new BitSet();

  /** Takes what makes the node for a literal's value. */
  Skeleton(StatementText statement, Function<Object, Node> literal) {
    written = new SkeletonWriter(statement, literal);
    slots = written.slots();
    List<Token> tokens = statement.tokens();
    shape = new Shape(written.text(), slots, !tokens.isEmpty() && tokens.get(0).is("upsert"));
  }

  Shape shape() {
    return shape;
  }

  List<@Nullable String> parameterNames() {
    return written.parameterNames();
  }

  DbException errorAt(int offset) {
    return written.errorAt(offset);
  }

  DbException errorAtSlot(int slot) {
    return written.errorAtSlot(slot);
  }

  String name(String slot) {
    return take(slot, String.class);
  }

  SqlType type(String slot) {
    return take(slot, SqlType.class);
  }

  Node atom(int slot) {
    taken.set(slot);
    return (Node) slots.get(slot);
  }

  /** The statement's OVERRIDING clause, which has a slot but no place in the text. */
  WriteNode.Overriding overriding() {
    int overridingSlot = written.overridingSlot();
    if (overridingSlot < 0) {
      return WriteNode.Overriding.NEITHER;
    }
    taken.set(overridingSlot);
    return (WriteNode.Overriding) slots.get(overridingSlot);
  }

  /** Refuses the statement if its translation left out any name or value. */
  void requireAllTaken() {
    int slot = taken.nextClearBit(0);
    if (slot < slots.size()) {
      int position = written.positionOf(slot);
      throw unsupported("The clause at position " + position);
    }
  }

  static DbException unsupported(String what) {
    return Failure.NOT_SUPPORTED.because(
        what + " is not supported; docs/sql.md lists the SQL that is.");
  }

  private <T> T take(String slot, Class<T> type) {
    if (!slot.startsWith("\"")) {
      throw Failure.SYNTAX.because(
          "Syntax error: " + slot + " is a keyword; put it in double quotes to use it as a name.");
    }
    int index = Integer.parseInt(slot, 1, slot.length() - 1, 10);
    taken.set(index);
    return type.cast(slots.get(index));
  }
}
