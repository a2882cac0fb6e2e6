package dev.accordjdbc.internal.engine.commit;

import static java.util.stream.Collectors.joining;

import com.datastax.oss.protocol.internal.ProtocolConstants;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.engine.read.RowCodec;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The statements of an LWT. Each condition needs a write to stand on, if only one that does
 * nothing.
 */
final class LwtBatch {
  private final List<Request> statements = new ArrayList<>();
  private boolean conditional;

  LwtBatch(List<Guard> guards, List<Change> changes) {
    Map<Target, Change> unguarded = new LinkedHashMap<>();
    changes.forEach(change -> unguarded.put(change.target(), change));
    for (Guard guard : guards) {
      Change change = unguarded.remove(guard.target());
      if (guard.presence() == Guard.Presence.ABSENT) {
        addForAbsent(guard.target(), change);
      } else {
        addForPresent(guard, change);
      }
    }
    unguarded.values().forEach(this::add);
  }

  List<Request> statements() {
    return statements;
  }

  boolean isConditional() {
    return conditional;
  }

  @Override
  public String toString() {
    return statements.size() == 1
        ? statements.get(0).text().toString()
        : statements.stream()
            .map(Request::text)
            .collect(joining(";\n", "BEGIN BATCH\n", ";\nAPPLY BATCH"));
  }

  private void addForAbsent(Target row, @Nullable Change change) {
    conditional = true;
    add(change != null ? change : marker(row)).text().append(" IF NOT EXISTS");
    if (change == null) {
      // In a batch the DELETE wins, which leaves only the condition.
      add(new Change(row, Change.Operation.DELETE, Map.of()));
    }
  }

  private void addForPresent(Guard guard, @Nullable Change change) {
    Target row = guard.target();
    Change carrier;
    if (change != null && change.operation() == Change.Operation.DELETE) {
      carrier = change;
    } else if (change != null && !change.cells().isEmpty()) {
      carrier = new Change(row, Change.Operation.UPDATE, change.cells());
    } else {
      carrier = nothing(guard);
    }
    if (carrier != null) {
      addConditions(add(carrier), guard.conditions());
    }
    if (change != null && change.operation() == Change.Operation.INSERT) {
      add(marker(row));
    }
  }

  /** An UPDATE whose one value is unset. Null if the guard may be, and has to be, left out. */
  private static @Nullable Change nothing(Guard guard) {
    Table table = guard.target().table();
    BitSet columns = guard.conditions().isEmpty() ? RowCodec.of(table).regulars() : guard.columns();
    if (!columns.isEmpty()) {
      Column column = table.columns().get(columns.nextSetBit(0));
      return new Change(
          guard.target(), Change.Operation.UPDATE, Map.of(column, ProtocolConstants.UNSET_VALUE));
    }
    if (guard.required()) {
      throw Failure.NOT_SUPPORTED.because(
          table
              + " has only key columns, so an LWT cannot check that a row of it is still there."
              + " Add a column, or move the table to Accord. Nothing was written.");
    }
    return null;
  }

  private void addConditions(Request request, List<Condition> conditions) {
    conditional = true;
    StringBuilder text = request.text().append(conditions.isEmpty() ? " IF EXISTS" : "");
    String separator = " IF ";
    for (Condition condition : conditions) {
      text.append(separator).append(condition.column().toCql());
      switch (condition.operator()) {
        case IS_NULL -> text.append("=null");
        case NOT_NULL -> text.append("!=null");
        default -> {
          text.append(condition.operator().cql);
          request.values().add(condition.value());
        }
      }
      separator = " AND ";
    }
  }

  private static Change marker(Target row) {
    return new Change(row, Change.Operation.INSERT, Map.of());
  }

  private Request add(Change change) {
    Request request = new Request();
    change.write(request);
    statements.add(request);
    return request;
  }
}
