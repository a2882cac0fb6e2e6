package dev.accordjdbc.internal.dialect.cql;

import dev.accordjdbc.internal.dialect.text.Token;
import dev.accordjdbc.internal.dialect.type.Kind;
import java.util.List;

/** A value as CQL writes it. It has no type until it meets a column. */
public sealed interface Term {

  /** Whether the driver can work out its value. */
  default boolean isKnown() {
    return true;
  }

  /** The keyword NULL. */
  record Null() implements Term {}

  /** A literal of one token, with any minus sign in its text. */
  record Constant(Token.Type type, String text) implements Term {}

  /** A parameter, by index from 0. */
  record Marker(int parameter) implements Term {}

  /** A list, vector, set or tuple, by the bracket that opens it. */
  record Items(String bracket, List<Term> items) implements Term {
    @Override
    public boolean isKnown() {
      return items.stream().allMatch(Term::isKnown);
    }
  }

  /** A map, or a value of a user-defined type, whose keys are constants that hold names. */
  record Entries(List<Term> keys, List<Term> values) implements Term {
    @Override
    public boolean isKnown() {
      return keys.stream().allMatch(Term::isKnown) && values.stream().allMatch(Term::isKnown);
    }
  }

  /** A random uuid, or the present moment as a value of another kind. */
  record Generated(Kind kind) implements Term {}

  /** Anything else, such as a function of the server's or a reference to a LET. */
  record Opaque() implements Term {
    @Override
    public boolean isKnown() {
      return false;
    }
  }
}
