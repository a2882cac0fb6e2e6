package dev.accordjdbc.internal.engine.commit;

import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.datastax.oss.driver.api.core.cql.Row;
import dev.accordjdbc.internal.dialect.schema.Column;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One Accord block: its text, and what its reply means. */
final class Block {
  /** A LET, with the columns that it reads. */
  private record Let(String name, BitSet columns) {}

  private final Map<Target, Let> lets = new LinkedHashMap<>();
  private final Request request = new Request();
  private final CommitPlan plan;
  private final String cql;

  Block(CommitPlan plan) {
    this.plan = plan;
    List<Guard> guards = plan.allGuards();
    for (Guard guard : guards) {
      BitSet columns = let(guard.target()).columns();
      guard.asConditions().forEach(condition -> columns.set(condition.column().index()));
    }
    for (Change change : plan.changes()) {
      change
          .copies()
          .values()
          .forEach(copy -> let(copy.row()).columns().set(copy.column().index()));
    }
    StringBuilder text = request.text().append("BEGIN TRANSACTION\n");
    writeReads();
    boolean conditional = plan.writes() && !guards.isEmpty();
    if (conditional) {
      writeConditions(guards);
    }
    plan.changes().forEach(this::writeChange);
    plan.additions().forEach(this::writeAddition);
    cql = text.append(conditional ? "END IF\n" : "").append("COMMIT TRANSACTION").toString();
  }

  String cql() {
    return cql;
  }

  List<@Nullable ByteBuffer> values() {
    return request.values();
  }

  Target anchor() {
    return plan.anchor();
  }

  /** The state before the block, as its SELECT returned it. */
  final class Reply {
    private final Map<Target, @Nullable ByteBuffer[]> found = new HashMap<>();

    Reply(AsyncResultSet result) {
      Row row = result.one();
      int position = 0;
      for (Map.Entry<Target, Let> let : lets.entrySet()) {
        BitSet columns = let.getValue().columns();
        @Nullable ByteBuffer[] stored = new ByteBuffer[let.getKey().table().columns().size()];
        for (int i = columns.nextSetBit(0); i >= 0; i = columns.nextSetBit(i + 1)) {
          stored[i] = requireNonNull(row, "A block returned no row").getBytesUnsafe(position++);
        }
        found.put(let.getKey(), stored);
      }
    }

    String cql() {
      return cql;
    }

    @Nullable ByteBuffer cell(Target target, Column column) {
      return requireNonNull(found.get(target))[column.index()];
    }

    boolean applied() {
      return breaches(plan).isEmpty();
    }

    /** The guards that failed, of the block's plan or of one that was merged into it. */
    List<Verdict.Breach> breaches(CommitPlan part) {
      List<Verdict.Breach> breaches = new ArrayList<>(0);
      for (Guard guard : part.allGuards()) {
        @Nullable ByteBuffer[] stored = found.get(guard.target());
        if (!guard.holds(stored)) {
          breaches.add(new Verdict.Breach(guard, stored));
        }
      }
      return breaches;
    }
  }

  private Let let(Target target) {
    Let let = lets.get(target);
    if (let == null) {
      let = new Let("r" + lets.size(), new BitSet());
      lets.put(target, let);
    }
    return let;
  }

  private void writeReads() {
    StringBuilder text = request.text();
    StringBuilder select = new StringBuilder();
    lets.forEach(
        (target, let) -> {
          text.append("LET ").append(let.name()).append("=(SELECT");
          char separator = ' ';
          BitSet columns = let.columns();
          for (int i = columns.nextSetBit(0); i >= 0; i = columns.nextSetBit(i + 1)) {
            String column = target.table().columns().get(i).toCql();
            text.append(separator).append(column);
            select
                .append(select.isEmpty() ? "SELECT " : ",")
                .append(let.name())
                .append('.')
                .append(column);
            separator = ',';
          }
          text.append(" FROM ").append(target.table().name().toCql());
          request.where(target);
          text.append(target.isRow() ? ");\n" : " LIMIT 1);\n");
        });
    text.append(select).append(select.isEmpty() ? "" : ";\n");
  }

  private void writeConditions(List<Guard> guards) {
    StringBuilder text = request.text();
    String separator = "IF ";
    for (Guard guard : guards) {
      String name = let(guard.target()).name();
      for (Condition condition : guard.asConditions()) {
        text.append(separator).append(name).append('.').append(condition.column().toCql());
        text.append(condition.operator().cql);
        if (condition.value() != null) {
          request.values().add(condition.value());
        }
        separator = " AND ";
      }
    }
    text.append(" THEN\n");
  }

  private void writeChange(Change change) {
    if (change.isPlainStatement()) {
      change.write(request);
      request.text().append(";\n");
    }
    // Copies escape the server's check for duplicate writes only in a statement of their own.
    Map<Column, Change.Copy> copies = change.copies();
    if (!copies.isEmpty()) {
      request.update(
          change.target(),
          copies.keySet(),
          column -> {
            Change.Copy copy = requireNonNull(copies.get(column));
            return "=" + let(copy.row()).name() + "." + copy.column().toCql();
          });
      request.where(change.target());
      request.text().append(";\n");
    }
  }

  private void writeAddition(Addition addition) {
    request.update(addition.target(), List.of(addition.column()), column -> "+=?");
    request.values().add(addition.delta());
    request.where(addition.target());
    request.text().append(";\n");
  }
}
