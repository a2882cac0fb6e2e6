package dev.accordjdbc.internal.dialect.schema;

import java.util.List;

/** A named SQL constraint on a table. */
public sealed interface Constraint {
  String name();

  /** A condition, as SQL text, that no row may make false. */
  record Check(String name, String sql) implements Constraint {}

  /** Columns whose values no two rows share. Unless enforced, it is metadata only. */
  record Unique(String name, List<String> columns, boolean enforced) implements Constraint {}

  /** Columns that name a row of the parent table. Unless enforced, it is metadata only. */
  record ForeignKey(
      String name,
      List<String> columns,
      TableName parent,
      List<String> parentColumns,
      Action onDelete,
      Action onUpdate,
      boolean enforced)
      implements Constraint {}

  /** What becomes of children when their parent's key goes away. */
  enum Action {
    NO_ACTION,
    RESTRICT,
    CASCADE,
    SET_NULL,
    SET_DEFAULT
  }
}
