package dev.accordjdbc.internal.exec.ddl;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.access.StoredValues;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Constraint;
import dev.accordjdbc.internal.dialect.schema.Storage;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.type.Kind;
import dev.accordjdbc.internal.engine.Traps;
import dev.accordjdbc.internal.exec.constraint.Constraints;
import dev.accordjdbc.internal.options.Option;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Completes declared constraints with their names and parent columns, and refuses unsound ones. */
final class ConstraintResolver {
  private final Schema schema;
  private final Table table;
  private final Set<String> names = new HashSet<>();
  private final boolean enforcing;

  ConstraintResolver(Schema schema, Table table, @Nullable String primaryKeyName) {
    this.schema = schema;
    this.table = table;
    table.definition().constraints().forEach(constraint -> names.add(constraint.name()));
    names.add(Constraints.primaryKeyName(table.name(), primaryKeyName));
    enforcing =
        schema.session().settings().get(Option.CONSTRAINTS) == Option.ConstraintMode.ENFORCED;
  }

  /** Foreign keys come last, since one may point at a unique constraint of the same statement. */
  List<Constraint> resolve(List<Constraint> declared) {
    for (Constraint constraint : declared) {
      if (!constraint.name().isEmpty() && !names.add(constraint.name())) {
        throw Failure.ALREADY_EXISTS.because(
            table + " already has a constraint called " + constraint.name() + ".");
      }
    }
    List<Constraint> resolved = new ArrayList<>();
    for (Constraint constraint : declared) {
      if (constraint instanceof Constraint.Check check) {
        resolved.add(new Constraint.Check(nameOf(check, List.of(), "check"), check.sql()));
      } else if (constraint instanceof Constraint.Unique unique) {
        resolved.add(unique(unique));
      }
    }
    for (Constraint constraint : declared) {
      if (constraint instanceof Constraint.ForeignKey key) {
        resolved.add(foreignKey(key, resolved));
      }
    }
    return resolved;
  }

  private Constraint.Unique unique(Constraint.Unique declared) {
    Constraint.Unique unique =
        new Constraint.Unique(
            nameOf(declared, declared.columns(), "key"),
            declared.columns(),
            declared.enforced() && enforcing);
    unique.columns().forEach(column -> comparable(table, column, unique.enforced()));
    if (Constraints.needsClaims(table, unique)) {
      requireAccord(table, "UNIQUE");
    }
    return unique;
  }

  private Constraint.ForeignKey foreignKey(
      Constraint.ForeignKey declared, List<Constraint> siblings) {
    boolean self = declared.parent().equals(table.name());
    if (!self) {
      schema.table(declared.parent());
      schema.lock(declared.parent());
    }
    Table parent = self ? table : schema.table(declared.parent());
    if (declared.parentColumns().isEmpty() && parent.primaryKey().get(0).rules().hidden()) {
      throw Failure.NOT_SUPPORTED.because(
          parent + " has no primary key for a foreign key to point at. Name its unique columns.");
    }
    Constraint.ForeignKey key =
        new Constraint.ForeignKey(
            nameOf(declared, declared.columns(), "fkey"),
            declared.columns(),
            parent.name(),
            declared.parentColumns().isEmpty()
                ? parent.definition().primaryKey()
                : declared.parentColumns(),
            declared.onDelete(),
            declared.onUpdate(),
            declared.enforced() && enforcing);
    if (key.columns().size() != key.parentColumns().size()) {
      throw Failure.TYPE_MISMATCH.because(
          "Foreign key "
              + key.name()
              + " has the columns "
              + key.columns()
              + " but points at "
              + key.parentColumns()
              + ".");
    }
    for (int i = 0; i < key.columns().size(); i++) {
      requireAlike(
          key,
          comparable(table, key.columns().get(i), key.enforced()),
          comparable(parent, key.parentColumns().get(i), key.enforced()));
    }
    if (key.enforced()) {
      requireAccord(table, "FOREIGN KEY");
      requireAccord(parent, "FOREIGN KEY");
      if (table.storage().mode() != Storage.Mode.FULL) {
        throw Failure.NOT_SUPPORTED.because(
            "A FOREIGN KEY needs transactional_mode = 'full' on "
                + table
                + ". Under mixed_reads the search for a parent's children can miss one that has just been committed.");
      }
    }
    List<Constraint> ofParent = new ArrayList<>(parent.definition().constraints());
    if (self) {
      ofParent.addAll(siblings);
    } else {
      List<String> unchecked = schema.record(parent.name()).unchecked();
      ofParent.removeIf(constraint -> unchecked.contains(constraint.name()));
    }
    if (!hasTarget(key, parent, ofParent)) {
      throw Failure.NOT_SUPPORTED.because(
          "Foreign key "
              + key.name()
              + " points at "
              + key.parentColumns()
              + " of "
              + parent
              + ", which is neither its primary key nor under an enforced UNIQUE. Add that first.");
    }
    return key;
  }

  /** Whether the primary key or one of the given constraints makes the parent's columns unique. */
  static boolean hasTarget(Constraint.ForeignKey key, Table parent, List<Constraint> constraints) {
    Set<String> wanted = Set.copyOf(key.parentColumns());
    return wanted.containsAll(parent.definition().primaryKey())
        || constraints.stream()
            .anyMatch(
                c ->
                    c instanceof Constraint.Unique unique
                        && (unique.enforced() || !key.enforced())
                        && wanted.equals(Set.copyOf(unique.columns())));
  }

  private static Column comparable(Table table, String name, boolean enforced) {
    Column column = Schema.column(table, name);
    Kind kind = column.type().kind();
    boolean scalar =
        column.type().arguments().isEmpty()
            && kind != Kind.COUNTER
            && kind != Kind.DURATION
            && kind != Kind.CUSTOM;
    if (enforced && (!scalar || column.role() == Column.Role.STATIC)) {
      throw Failure.NOT_SUPPORTED.because(
          "UNIQUE and FOREIGN KEY cannot cover "
              + table
              + "."
              + name
              + ", which is "
              + (scalar ? "static" : "of type " + column.type())
              + ". Use a column with one plain value a row.");
    }
    return column;
  }

  private static void requireAlike(Constraint.ForeignKey key, Column child, Column parent) {
    Kind one = child.type().kind();
    Kind other = parent.type().kind();
    if (one.valueClass() != other.valueClass() && !(one.isExact() && other.isExact())) {
      throw Failure.TYPE_MISMATCH.because(
          "Foreign key "
              + key.name()
              + " cannot match "
              + child.name()
              + " ("
              + child.type()
              + ") with "
              + parent.name()
              + " ("
              + parent.type()
              + ").");
    }
    for (Column column : List.of(child, parent)) {
      if (key.enforced() && column.isKey() && !StoredValues.isFindable(column)) {
        throw Failure.NOT_SUPPORTED.because(
            "Foreign key "
                + key.name()
                + " cannot use the key column "
                + column.name()
                + ", whose equal values can be different keys. Create its table in SQL, which stores one spelling of each.");
      }
    }
  }

  private static void requireAccord(Table table, String what) {
    if (!table.storage().isAccord()) {
      throw Failure.NOT_SUPPORTED.because(
          what
              + " can be enforced only on Accord tables, and "
              + table
              + " is not one. Use Cassandra 6 with Accord on and transactional_mode = 'full', or connect with constraints=declared to record it as metadata only.");
    }
    Traps.checkTransactional(table);
  }

  /** PostgreSQL's names, for those that have none. */
  private String nameOf(Constraint constraint, List<String> columns, String suffix) {
    if (!constraint.name().isEmpty()) {
      return constraint.name();
    }
    return FreeNames.first(table.name().name(), columns, suffix, names::add);
  }
}
