package dev.accordjdbc.internal.exec.constraint;

import static java.util.Objects.requireNonNullElse;

import dev.accordjdbc.internal.catalog.ClusterCatalog;
import dev.accordjdbc.internal.dialect.data.RowReader;
import dev.accordjdbc.internal.dialect.data.RowWriter;
import dev.accordjdbc.internal.dialect.schema.Constraint;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.schema.TableName;
import dev.accordjdbc.internal.exec.Session;
import dev.accordjdbc.internal.exec.StatementContext;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The way in to UNIQUE and FOREIGN KEY. */
public final class Constraints {
  private Constraints() {}

  /** Whether a write to the table must go through {@link #enforcing}, and so cannot be blind. */
  public static boolean anyOn(Session session, Table table) {

    for (Constraint constraint : table.definition().constraints()) {
      if (needsOtherRows(table, constraint)) {
        return true;
      }
    }
    for (ClusterCatalog.Reference reference : session.catalog().referencing(table.name())) {
      if (reference.key().enforced()) {
        return true;
      }
    }
    return false;
  }

  /**
   * A writer for one statement. It holds the writes until {@link EnforcingWriter#finish}, since SQL
   * checks constraints when a statement ends.
   */
  public static EnforcingWriter enforcing(
      Session session, RowReader reader, RowWriter writer, StatementContext context) {
    return new EnforcingWriter(new Enforcement(session.catalog(), reader, writer, context));
  }

  /** Checks rows that are older than a constraint, and claims their values if it is UNIQUE. */
  public static void adopt(
      Session session,
      StatementContext context,
      Table table,
      Constraint constraint,
      List<List<Object>> keys) {
    Enforcement enforcement =
        new Enforcement(session.catalog(), context.reader(), context.writer(), context);
    Collection<@Nullable Object[]> rows =
        enforcement.finder().byKeys(table, keys, enforcement.watchedColumns(table)).values();
    if (constraint instanceof Constraint.Unique unique) {
      enforcement
          .claims()
          .apply(table, unique, rows.stream().map(row -> new RowChange(null, row)).toList());
    } else if (constraint instanceof Constraint.ForeignKey key) {
      Link link = Link.of(session.catalog(), table, key);
      new ForeignKeys(enforcement).requireParents(link, rows);
    }
  }

  /** The table that holds the claims on a table's unique values. */
  public static TableName claimsTable(TableName table) {
    return Claims.tableName(table);
  }

  /** The statement that creates it. */
  public static String claimsDdl(TableName table) {
    return Claims.ddl(table);
  }

  /** Whether a constraint needs claims. One that covers the primary key holds by itself. */
  public static boolean needsClaims(Table table, Constraint constraint) {
    return constraint instanceof Constraint.Unique unique
        && unique.enforced()
        && !unique.columns().containsAll(table.definition().primaryKey());
  }

  /** Whether a constraint is enforced by reading claims or parents. */
  public static boolean needsOtherRows(Table table, Constraint constraint) {
    return needsClaims(table, constraint)
        || (constraint instanceof Constraint.ForeignKey key && key.enforced());
  }

  /** The columns of a UNIQUE or FOREIGN KEY in its own table; none for a CHECK. */
  public static List<String> columnsOf(Constraint constraint) {
    if (constraint instanceof Constraint.Unique unique) {
      return unique.columns();
    }
    return constraint instanceof Constraint.ForeignKey key ? key.columns() : List.of();
  }

  /** The name that the primary key was declared with, or else PostgreSQL's. */
  public static String primaryKeyName(TableName table, @Nullable String declared) {
    return requireNonNullElse(declared, table.name() + "_pkey");
  }
}
