package dev.accordjdbc.internal.dialect.ddl;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.schema.Constraint;
import dev.accordjdbc.internal.dialect.schema.TableName;
import dev.accordjdbc.internal.dialect.text.TokenReader;
import java.util.List;
import java.util.Locale;

/** Reads the clauses that a constraint has in the same form on a column and on a table. */
final class ConstraintClauses {
  private final TokenReader reader;
  private final String keyspace;

  /** The keyspace is where the parents of foreign keys are looked up. */
  ConstraintClauses(TokenReader reader, String keyspace) {
    this.reader = reader;
    this.keyspace = keyspace;
  }

  Constraint.ForeignKey readReferences(String name, List<String> keyColumns) {
    reader.expect("references");
    TableName parent = reader.tableName(keyspace);
    List<String> parentColumns = reader.at("(") ? Clauses.names(reader) : List.of();
    if (reader.accept("match")
        && !reader.accept("simple")
        && !(keyColumns.size() == 1 && reader.accept("full"))) {
      throw Failure.NOT_SUPPORTED.because(
          "Only MATCH SIMPLE is supported. Add a CHECK that the columns are all NULL or none is.");
    }
    Constraint.Action onDelete = Constraint.Action.NO_ACTION;
    Constraint.Action onUpdate = Constraint.Action.NO_ACTION;
    while (reader.accept("on")) {
      if (reader.accept("delete")) {
        onDelete = readAction();
      } else {
        reader.expect("update");
        onUpdate = readAction();
      }
    }
    return new Constraint.ForeignKey(
        name, keyColumns, parent, parentColumns, onDelete, onUpdate, true);
  }

  private Constraint.Action readAction() {
    for (Constraint.Action action : Constraint.Action.values()) {
      if (reader.accept(action.name().toLowerCase(Locale.ROOT).split("_", -1))) {
        return action;
      }
    }
    throw reader.expected("CASCADE, SET NULL, SET DEFAULT, RESTRICT or NO ACTION");
  }

  void readNullsDistinct() {
    if (reader.at("nulls", "not")) {
      throw Failure.NOT_SUPPORTED.because(
          "NULLS NOT DISTINCT is not supported. Make the columns NOT NULL.");
    }
    reader.accept("nulls", "distinct");
  }

  void readCharacteristics() {
    if (!reader.accept("not", "deferrable")) {
      reader.accept("deferrable");
    }
    if (reader.at("initially", "deferred")) {
      throw Failure.NOT_SUPPORTED.because(
          "Constraints are checked when each statement ends and cannot be deferred. Leave out INITIALLY DEFERRED.");
    }
    reader.accept("initially", "immediate");
  }

  /** Reads the clauses that end a constraint, and gives it as they leave it. */
  Constraint finish(Constraint constraint) {
    readCharacteristics();
    reader.accept("enforced");
    if (!reader.accept("not", "enforced")) {
      return constraint;
    } else if (constraint instanceof Constraint.Unique unique) {
      return new Constraint.Unique(unique.name(), unique.columns(), false);
    } else if (constraint instanceof Constraint.ForeignKey key) {
      return new Constraint.ForeignKey(
          key.name(),
          key.columns(),
          key.parent(),
          key.parentColumns(),
          key.onDelete(),
          key.onUpdate(),
          false);
    }
    throw Failure.NOT_SUPPORTED.because("A CHECK is always enforced. Leave it out instead.");
  }
}
