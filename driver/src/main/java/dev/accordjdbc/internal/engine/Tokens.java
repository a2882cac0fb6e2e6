package dev.accordjdbc.internal.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.accordjdbc.internal.catalog.DriverTables;
import dev.accordjdbc.internal.cluster.Call;
import dev.accordjdbc.internal.cluster.Cluster;
import dev.accordjdbc.internal.cluster.codec.Codecs;
import dev.accordjdbc.internal.dialect.data.TableRead;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.schema.TableName;
import dev.accordjdbc.internal.dialect.type.Conversions;
import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.dialect.type.Fields;
import dev.accordjdbc.internal.dialect.type.Values;
import dev.accordjdbc.internal.engine.commit.CommitLimits;
import dev.accordjdbc.internal.engine.commit.Stamps;
import dev.accordjdbc.internal.engine.read.RowCodec;
import dev.accordjdbc.internal.engine.read.ServerReader;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * Rows of the driver's that stand for users' rows, so that two transactions can be made to conflict
 * over a row that neither changes. Many keys share a token, which keeps the table bounded.
 */
public final class Tokens {
  private static final String TABLE = "accord_jdbc_tokens_v1";
  private static final String COLUMNS = "aj_token int PRIMARY KEY, aj_stamp uuid";
  private static final int TOKEN_BITS = 20;

  private final View view;
  private final Transaction transaction;

  Tokens(View view) {
    this.view = view;
    transaction = view.transaction;
  }

  /** Makes this commit fail every overlapping one that guards the key. It needs no read. */
  public void advance(Table table, List<Object> key) {
    Table tokens = tokensOf(table);
    RowState state = transaction.memory.find(tokens, token(table, key));
    if (state == null || state.write == null) {
      @Nullable Object[] row = tokens.emptyRow();
      row[tokens.primaryKey().get(0).index()] = token(table, key).get(0);
      row[stamp(tokens).index()] = Stamps.next();
      view.writer().upsert(tokens, row, RowCodec.of(tokens).regulars());
    }
  }

  /** Reads the keys' tokens now, and fails the commit if anyone advances one meanwhile. */
  public void guardAll(Table table, List<List<Object>> keys) {
    read(table, keys);
  }

  /** For FOR UPDATE: guards and advances, whatever is rolled back to a savepoint later. */
  void lock(Table table, List<List<Object>> keys) {
    keys.forEach(key -> transaction.scope.pin(table, key));
    if (table.storage().isAccord()) {
      for (RowState token : read(table, keys)) {
        token.shown = true;
        token.locked = true;
      }
    }
    transaction.locks = true;
  }

  static Column stamp(Table tokens) {
    return requireNonNull(tokens.column("aj_stamp"));
  }

  private List<RowState> read(Table table, List<List<Object>> keys) {
    Table tokens = tokensOf(table);
    BitSet stamp = RowCodec.of(tokens).regulars();
    Memory memory = transaction.memory;
    List<RowState> states = new ArrayList<>(keys.size());
    Set<RowState> unread = new LinkedHashSet<>();
    for (List<Object> key : keys) {
      transaction.scope.pin(table, key);
      RowState state = memory.state(tokens, token(table, key));
      transaction.tokenOwners.putIfAbsent(state.key, new Partition.Id(table, key));
      states.add(state);
      if (!state.isObserved()) {
        unread.add(state);
      }
    }
    CommitLimits.check(memory.checkedRows() + unread.size(), 0, transaction.database.settings());
    ServerReader reader = transaction.database.reader(tokens, stamp, TableRead.Purpose.CONSTRAINT);
    var rows =
        reader
            .rows(unread.stream().map(state -> reader.codec().encodeKey(state.key)).toList())
            .iterator();
    for (RowState state : unread) {
      memory.observe(state, view.call.await(rows.next()), stamp);
      memory.rely(state, Reliance.ALWAYS);
    }
    return states;
  }

  private Table tokensOf(Table table) {
    return ensureTable(transaction.database.cluster(), table.name().keyspace(), view.call);
  }

  /** The keyspace's table of tokens, created if it is missing. */
  public static Table ensureTable(Cluster cluster, String keyspace, Call call) {
    return DriverTables.of(cluster).ensureAccord(new TableName(keyspace, TABLE), COLUMNS, call);
  }

  /** Part of the stored format: every client must pick the same token for a key. */
  private static List<Object> token(Table table, List<Object> key) {
    CRC32 hash = new CRC32();
    hash.update(table.name().name().getBytes(UTF_8));
    for (Object value : key) {
      // By value, whatever its type's width or its scale, since a child's key may differ in both.
      Object plain =
          value instanceof Number && Values.typeOf(value).kind().isExact()
              ? ((BigDecimal) requireNonNull(Conversions.exactly(value, DataType.DECIMAL)))
                  .stripTrailingZeros()
              : value;
      hash.update(0);
      if (isHashable(plain)) {
        hash.update(requireNonNull(Codecs.of(Values.typeOf(plain)).encode(plain)).duplicate());
      }
    }
    return List.of((int) (hash.getValue() & ((1 << TOKEN_BITS) - 1)));
  }

  /** Equal collections and tuples can differ in their bytes, so they do not spread the hash. */
  private static boolean isHashable(Object value) {
    return !(value instanceof Collection || value instanceof Map || value instanceof Fields);
  }
}
