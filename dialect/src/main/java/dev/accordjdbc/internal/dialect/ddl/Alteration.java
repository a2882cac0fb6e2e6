package dev.accordjdbc.internal.dialect.ddl;

import dev.accordjdbc.internal.dialect.type.SqlType;
import org.jspecify.annotations.Nullable;

/** One action of ALTER TABLE. */
public sealed interface Alteration {
  /** New columns, constraints or both. */
  record Add(TableElements elements, boolean ifNotExists) implements Alteration {}

  /** The suffix is CQL's USING TIMESTAMP clause, or empty. */
  record DropColumn(String column, boolean ifExists, boolean cascade, String cqlSuffix)
      implements Alteration {}

  record DropConstraint(String name, boolean ifExists, boolean cascade) implements Alteration {}

  record RenameColumn(String from, String to, boolean ifExists) implements Alteration {}

  record SetType(String column, SqlType type) implements Alteration {}

  record SetNotNull(String column, boolean notNull) implements Alteration {}

  record SetDefault(String column, @Nullable String sql) implements Alteration {}

  record SetGenerated(String column, boolean always) implements Alteration {}

  /** RESTART, SET INCREMENT and the like, on an identity column. */
  record AlterIdentity(String column, SequenceClauses clauses) implements Alteration {}

  record SetOptions(TableOptions options) implements Alteration {}

  /** An action that only CQL has and that touches no SQL rule, as it was written. */
  record Cql(String text) implements Alteration {}
}
