package dev.accordjdbc.internal.engine.commit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.accordjdbc.internal.catalog.ClusterCatalog;
import dev.accordjdbc.internal.catalog.DriverTables;
import dev.accordjdbc.internal.cluster.Call;
import dev.accordjdbc.internal.cluster.Cluster;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.schema.TableName;
import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.dialect.type.Kind;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Rows that hold values for one block to copy. They are written once, and never used again. */
final class Staging {
  private static final String KEY = "aj_stage uuid, aj_slot int, ";
  private static final String PRIMARY_KEY = ", PRIMARY KEY (aj_stage, aj_slot)";
  private static final int HASH_DIGITS = 16;

  /**
   * One table has a column for each of these. A collection or vector type gets a table of its own.
   */
  private static final List<Kind> SCALARS =
      List.of(
          Kind.BOOLEAN,
          Kind.TINYINT,
          Kind.SMALLINT,
          Kind.INT,
          Kind.BIGINT,
          Kind.VARINT,
          Kind.DECIMAL,
          Kind.FLOAT,
          Kind.DOUBLE,
          Kind.ASCII,
          Kind.TEXT,
          Kind.BLOB,
          Kind.UUID,
          Kind.TIMEUUID,
          Kind.DATE,
          Kind.TIME,
          Kind.TIMESTAMP,
          Kind.DURATION,
          Kind.INET);

  private static final String SCALAR_COLUMNS =
      SCALARS.stream()
          .map(DataType::of)
          .map(type -> "aj_" + type + " " + type)
          .collect(joining(", ", KEY, PRIMARY_KEY));

  private final Cluster cluster;
  private final Housekeeping housekeeping;

  private final BlockSender sender;

  Staging(Cluster cluster, BlockSender sender) {
    this.cluster = cluster;
    this.sender = sender;
    housekeeping = Housekeeping.of(cluster);
  }

  Stage open(String keyspace, Call call) {
    return new Stage(keyspace, call);
  }

  /** The staged values of one commit: a partition in each table that it needs. */
  final class Stage {
    private final String keyspace;
    private final Call call;
    private final ByteBuffer id = Stamps.nextBytes();
    private final Map<DataType, Integer> slotsUsed = new HashMap<>();
    private final Map<Target, Map<Column, @Nullable ByteBuffer>> rows = new LinkedHashMap<>();

    private Stage(String keyspace, Call call) {
      this.keyspace = keyspace;
      this.call = call;
    }

    Change.Copy put(DataType type, @Nullable ByteBuffer value) {
      boolean scalar = SCALARS.contains(type.kind());
      Table table = scalar ? table("stage", SCALAR_COLUMNS) : tableFor(type);
      Column column = requireNonNull(table.column(scalar ? "aj_" + type : "aj_value"));
      int slot = slotsUsed.merge(type, 1, Integer::sum);
      Target row =
          Target.of(table, List.of(id, ByteBuffer.allocate(Integer.BYTES).putInt(0, slot)));
      Map<Column, @Nullable ByteBuffer> cells =
          rows.computeIfAbsent(row, key -> new LinkedHashMap<>());
      if (value != null) {
        cells.put(column, value);
      }
      return new Change.Copy(row, column);
    }

    /** A missing staging row would assign NULL. */
    List<Guard> guards() {
      return rows.keySet().stream().map(row -> Guard.present(row, List.of())).toList();
    }

    void write() {
      Map<Table, List<Change>> byTable = new LinkedHashMap<>();
      rows.forEach(
          (row, cells) ->
              byTable
                  .computeIfAbsent(row.table(), table -> new ArrayList<>())
                  .add(new Change(row, Change.Operation.INSERT, cells)));
      for (List<Change> changes : byTable.values()) {
        Block block = new Block(new CommitPlan(List.of(), changes, List.of()));
        call.await(sender.sendRepeatable(block));
      }
    }

    /** Safe even if the block is unresolved: without these rows it can no longer apply. */
    void remove() {
      for (Table table : rows.keySet().stream().map(Target::table).distinct().toList()) {
        housekeeping.delete(table, id);
        housekeeping.sweep(table, table.primaryKey().get(0));
      }
    }

    private Table tableFor(DataType type) {
      String hash =
          UUID.nameUUIDFromBytes(type.toString().getBytes(UTF_8)).toString().replace("-", "");
      return table(
          "stage_" + hash.substring(0, HASH_DIGITS), KEY + "aj_value " + type + PRIMARY_KEY);
    }

    private Table table(String name, String columns) {
      TableName table = new TableName(keyspace, ClusterCatalog.DRIVER_PREFIX + name + "_v1");
      return DriverTables.of(cluster).ensureAccord(table, columns, call);
    }
  }

  /**
   * The server compares a copy's two types by identity, after the point of no return. For a tuple
   * or user-defined type that fails for ever, and blocks every row of the transaction.
   */
  static boolean takes(DataType type) {
    Kind kind = type.kind();
    return SCALARS.contains(kind)
        || ((kind.isCollection() || kind == Kind.VECTOR)
            && type.arguments().stream().allMatch(Staging::takes));
  }
}
