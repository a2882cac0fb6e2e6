package dev.accordjdbc.internal.dialect.cql;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A CQL INSERT, UPDATE or DELETE.
 *
 * @param assignments an INSERT's columns, its key included; for a DELETE, nulls for what it names
 * @param conditions its IF clause, unless that is about existence
 */
public record CqlWrite(
    Verb verb,
    TableReference table,
    List<Assignment> assignments,
    List<Relation> where,
    Existence existence,
    List<Relation> conditions,
    Set<Modifier> modifiers) {

  /** The statement's first word. */
  public enum Verb {
    INSERT,
    UPDATE,
    DELETE
  }

  /** What IF EXISTS or IF NOT EXISTS asks for. */
  public enum Existence {
    ANY,
    PRESENT,
    ABSENT
  }

  /** A clause that only the server can honour. */
  public enum Modifier {
    JSON,
    TTL,
    TIMESTAMP
  }

  /** What an assignment does with its value. */
  public enum Operator {
    SET,
    ADD,
    PREPEND,
    REMOVE
  }

  /** A column, or one element or field of it. */
  public record Target(String column, @Nullable Term element, @Nullable String field) {
    boolean isWhole() {
      return element == null && field == null;
    }

    boolean isKnown() {
      return element == null || element.isKnown();
    }
  }

  /** One change of a column. */
  public record Assignment(Target target, Operator operator, Term value) {}

  /**
   * One part of a WHERE or IF clause.
   *
   * @param operator a comparison, "in", "contains" or "contains key"; empty if it was not
   *     understood
   */
  public record Relation(Target target, String operator, Term value) {
    boolean isKnown() {
      return target.isKnown() && value.isKnown();
    }
  }

  public boolean isConditional() {
    return existence != Existence.ANY || !conditions.isEmpty();
  }

  boolean deletesRows() {
    return verb == Verb.DELETE && assignments.isEmpty();
  }
}
