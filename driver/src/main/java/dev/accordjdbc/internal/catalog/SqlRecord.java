package dev.accordjdbc.internal.catalog;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.accordjdbc.internal.dialect.ddl.SequenceOptions;
import dev.accordjdbc.internal.dialect.schema.ColumnRules;
import dev.accordjdbc.internal.dialect.schema.Constraint;
import dev.accordjdbc.internal.dialect.schema.TableName;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What SQL declared about a table and Cassandra cannot hold. It is stored in the table's comment,
 * so its component names are a format: see docs/schema.md.
 *
 * @param columns in declared order
 * @param primaryKeyName the name that the primary key constraint was given
 * @param indexes those that are not simply one server index of the same name
 * @param unchecked constraints that bind new writes while the existing rows are being checked
 * @param referencedBy the child table of each foreign key to this one; it may name more
 */
public record SqlRecord(
    String remarks,
    List<DeclaredColumn> columns,
    @Nullable String primaryKeyName,
    List<Constraint.Check> checks,
    List<Constraint.Unique> uniques,
    List<Constraint.ForeignKey> foreignKeys,
    List<String> unchecked,
    List<DeclaredIndex> indexes,
    List<TableName> referencedBy,
    @Nullable View view,
    @Nullable SequenceOptions sequence) {

  public SqlRecord {
    remarks = requireNonNullElse(remarks, "");
  }

  /** A column's SQL rules. Only a view's columns have a type here, written as CQL. */
  public record DeclaredColumn(
      String name, ColumnRules rules, @Nullable String type, @Nullable String remarks) {}

  /** An index as SQL named it. A server index on its first column serves it. */
  public record DeclaredIndex(String name, List<String> columns) {}

  /** A view's query, and the tables, views and sequences that it uses. */
  public record View(String sql, List<TableName> uses) {}

  /** The record of a table that SQL has declared nothing about. */
  public static SqlRecord plain(String remarks) {
    Draft draft = new Draft();
    draft.remarks = remarks;
    return draft.build();
  }

  @JsonIgnore
  public boolean isPlain() {
    return equals(plain(remarks));
  }

  public List<Constraint> constraints() {
    List<Constraint> all = new ArrayList<>(checks);
    all.addAll(uniques);
    all.addAll(foreignKeys);
    return List.copyOf(all);
  }

  public @Nullable DeclaredColumn column(String name) {
    return columns.stream().filter(c -> c.name().equals(name)).findFirst().orElse(null);
  }

  /** A copy with the given change. */
  public SqlRecord with(Consumer<Draft> change) {
    Draft draft = new Draft();
    draft.remarks = remarks;
    draft.columns.addAll(columns);
    draft.primaryKeyName = primaryKeyName;
    draft.constraints.addAll(constraints());
    draft.unchecked.addAll(unchecked);
    draft.indexes.addAll(indexes);
    draft.referencedBy.addAll(referencedBy);
    draft.view = view;
    draft.sequence = sequence;
    change.accept(draft);
    return draft.build();
  }

  /** A record that is being changed. */
  public static final class Draft {
    public String remarks = "";
    public final List<DeclaredColumn> columns = new ArrayList<>();
    public @Nullable String primaryKeyName;
    public final List<Constraint> constraints = new ArrayList<>();
    public final Set<String> unchecked = new LinkedHashSet<>();
    public final List<DeclaredIndex> indexes = new ArrayList<>();
    public final List<TableName> referencedBy = new ArrayList<>();
    public @Nullable View view;
    public @Nullable SequenceOptions sequence;

    private Draft() {}

    /** Changes a declared column. */
    public void column(String name, UnaryOperator<DeclaredColumn> change) {
      columns.replaceAll(column -> column.name().equals(name) ? change.apply(column) : column);
    }

    public void rules(String name, UnaryOperator<ColumnRules> change) {
      column(name, c -> new DeclaredColumn(name, change.apply(c.rules()), c.type(), c.remarks()));
    }

    public void removeConstraint(String name) {
      constraints.removeIf(constraint -> constraint.name().equals(name));
      unchecked.remove(name);
    }

    private SqlRecord build() {
      return new SqlRecord(
          remarks,
          List.copyOf(columns),
          primaryKeyName,
          only(Constraint.Check.class),
          only(Constraint.Unique.class),
          only(Constraint.ForeignKey.class),
          List.copyOf(unchecked),
          List.copyOf(indexes),
          List.copyOf(referencedBy),
          view,
          sequence);
    }

    private <T> List<T> only(Class<T> sort) {
      return constraints.stream().filter(sort::isInstance).map(sort::cast).toList();
    }
  }
}
