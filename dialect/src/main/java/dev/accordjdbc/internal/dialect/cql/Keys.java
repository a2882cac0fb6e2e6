package dev.accordjdbc.internal.dialect.cql;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.dialect.type.Kind;
import dev.accordjdbc.internal.dialect.type.ServerOrder;
import dev.accordjdbc.internal.dialect.type.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows that a CQL statement names by = and IN on their leading key columns. */
public final class Keys {
  private final Table table;
  private final List<CqlWrite.Relation> relations = new ArrayList<>();
  private final boolean only;

  public Keys(Table table, List<CqlWrite.Relation> where) {
    this.table = table;
    for (Column column : table.primaryKey()) {
      Optional<CqlWrite.Relation> found =
          where.stream().filter(relation -> names(relation, column)).findFirst();
      if (found.isEmpty()) {
        break;
      }
      relations.add(found.get());
    }
    only = relations.size() == where.size();
  }

  public static Keys of(Table table, CqlWrite write) {
    if (write.verb() != CqlWrite.Verb.INSERT) {
      return new Keys(table, write.where());
    }
    Set<String> keyColumns =
        table.primaryKey().stream().map(Column::name).collect(Collectors.toSet());
    return new Keys(
        table,
        write.assignments().stream()
            .filter(assignment -> keyColumns.contains(assignment.target().column()))
            .map(assignment -> new CqlWrite.Relation(assignment.target(), "=", assignment.value()))
            .toList());
  }

  private static boolean names(CqlWrite.Relation relation, Column column) {
    return relation.target().isWhole()
        && relation.target().column().equals(column.name())
        && (relation.operator().equals("=") || relation.operator().equals("in"));
  }

  public boolean namesPartitions() {
    return relations.size() >= table.partitionKey().size();
  }

  /**
   * Whether the statement names whole rows by values that the driver knows, and in no other way.
   */
  public boolean namesRows() {
    return only && isKnown() && relations.size() == table.primaryKey().size();
  }

  boolean namesPartitionsAlone() {
    return only && relations.size() == table.partitionKey().size();
  }

  /** Whether IN may name more than one partition. */
  public boolean listsPartitions() {
    return relations.stream()
        .limit(table.partitionKey().size())
        .anyMatch(
            relation ->
                relation.operator().equals("in")
                    && !(relation.value() instanceof Term.Items items
                        && items.items().size() <= 1));
  }

  public boolean isKnown() {
    return relations.stream().allMatch(CqlWrite.Relation::isKnown);
  }

  /** How many rows or ranges it names. */
  public long count(Inputs inputs) {
    long count = 1;
    for (int i = 0; i < relations.size(); i++) {
      CqlWrite.Relation relation = relations.get(i);
      if (relation.operator().equals("in")) {
        int choices =
            relation.isKnown()
                ? values(i, inputs).size()
                : relation.value() instanceof Term.Items items ? items.items().size() : 1;
        count = Math.min(count * choices, Integer.MAX_VALUE);
      }
    }
    return count;
  }

  /**
   * Its one key, or as many leading columns of it as the driver can tell, in a form that is equal
   * wherever the server's could be.
   */
  public List<Object> identity(Inputs inputs) {
    List<Object> identity = new ArrayList<>();
    for (int i = 0; i < relations.size(); i++) {
      CqlWrite.Relation relation = relations.get(i);
      // The server reads its own clock, which two statements at once can find at the same tick.
      boolean ofClock =
          relation.value() instanceof Term.Generated generated
              && generated.kind() != Kind.UUID
              && generated.kind() != Kind.TIMEUUID;
      if (!relation.operator().equals("=") || !relation.isKnown() || ofClock) {
        break;
      }
      identity.add(Values.hashKey(values(i, inputs).iterator().next()));
    }
    return identity;
  }

  /** Each key once, or its leading columns. The values must be known. */
  public List<List<Object>> evaluate(Inputs inputs) {
    List<List<Object>> keys = List.of(List.of());
    for (int i = 0; i < relations.size(); i++) {
      Set<Object> values = values(i, inputs);
      keys =
          keys.stream()
              .flatMap(
                  key ->
                      values.stream()
                          .map(value -> Stream.concat(key.stream(), Stream.of(value)).toList()))
              .toList();
    }
    return keys;
  }

  private Set<Object> values(int position, Inputs inputs) {
    CqlWrite.Relation relation = relations.get(position);
    Column column = table.primaryKey().get(position);
    List<@Nullable Object> given =
        relation.operator().equals("in")
            ? choices(relation.value(), column.type(), inputs)
            : Collections.singletonList(Terms.evaluate(relation.value(), column.type(), inputs));
    Set<Object> values = new TreeSet<>(ServerOrder.of(column.type()));
    for (Object value : given) {
      if (value == null) {
        throw Failure.NOT_NULL.because(
            "The key column " + column.name() + " of " + table + " cannot be NULL.");
      }
      values.add(value);
    }
    return values;
  }

  /** The values after IN: a list in brackets, or one parameter that holds a list. */
  static List<@Nullable Object> choices(Term term, DataType type, Inputs inputs) {
    List<@Nullable Object> choices = new ArrayList<>();
    if (term instanceof Term.Items items) {
      items.items().forEach(item -> choices.add(Terms.evaluate(item, type, inputs)));
    } else {
      choices.addAll(
          (List<?>) Terms.present(Terms.evaluate(term, DataType.of(Kind.LIST, type), inputs)));
    }
    return choices;
  }
}
