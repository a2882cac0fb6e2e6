package dev.accordjdbc.benchmarks.cases;

import com.scalar.db.api.DistributedTransaction;
import com.scalar.db.api.DistributedTransactionAdmin;
import com.scalar.db.api.DistributedTransactionManager;
import com.scalar.db.api.Get;
import com.scalar.db.api.Insert;
import com.scalar.db.api.TableMetadata;
import com.scalar.db.api.Update;
import com.scalar.db.exception.storage.ExecutionException;
import com.scalar.db.exception.transaction.CommitConflictException;
import com.scalar.db.exception.transaction.CrudConflictException;
import com.scalar.db.exception.transaction.TransactionException;
import com.scalar.db.io.DataType;
import com.scalar.db.io.Key;
import com.scalar.db.service.TransactionFactory;
import dev.accordjdbc.benchmarks.harness.Contender;
import dev.accordjdbc.benchmarks.harness.Stage;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;

/**
 * Serializable transfers through ScalarDB, which builds transactions from LWTs on its own table.
 */
final class ScalarBank implements AutoCloseable {
  static final String NAME = "ScalarDB";

  private static final String TABLE = "scalar_accounts";
  private static final int ROWS_PER_LOAD = 50;

  private final String keyspace;
  private final Ledger ledger;
  private final DistributedTransactionManager manager;

  ScalarBank(Stage stage, int accounts) throws ExecutionException, TransactionException {
    this.keyspace = stage.keyspace();
    this.ledger = new Ledger(accounts);
    TransactionFactory factory = TransactionFactory.create(properties(stage));
    DistributedTransactionAdmin admin = stage.own(factory.getTransactionAdmin());
    stage.own(() -> admin.dropCoordinatorTables(true));
    admin.createCoordinatorTables(
        true, Map.of("replication-factor", String.valueOf(Math.min(3, stage.arguments().nodes()))));
    admin.createTable(
        keyspace,
        TABLE,
        TableMetadata.newBuilder()
            .addColumn("id", DataType.INT)
            .addColumn("bal", DataType.BIGINT)
            .addPartitionKey("id")
            .build());
    this.manager = factory.getTransactionManager();
    for (int first = 0; first < accounts; first += ROWS_PER_LOAD) {
      DistributedTransaction transaction = manager.begin();
      for (int id = first; id < Math.min(accounts, first + ROWS_PER_LOAD); id++) {
        transaction.insert(
            Insert.newBuilder()
                .namespace(keyspace)
                .table(TABLE)
                .partitionKey(Key.ofInt("id", id))
                .bigIntValue("bal", Ledger.OPENING_BALANCE)
                .build());
      }
      transaction.commit();
    }
  }

  private static Properties properties(Stage stage) {
    InetSocketAddress address = stage.address();
    Properties properties = new Properties();
    properties.putAll(
        Map.of(
            "scalar.db.storage",
            "cassandra",
            "scalar.db.contact_points",
            address.getHostString(),
            "scalar.db.contact_port",
            String.valueOf(address.getPort()),
            "scalar.db.consensus_commit.isolation_level",
            "SERIALIZABLE",
            "scalar.db.consensus_commit.coordinator.namespace",
            stage.keyspace() + "_coordinator"));
    return properties;
  }

  Contender.Operation transfers() {
    return ledger.transfers(
        (from, to, amount) -> {
          DistributedTransaction transaction = manager.begin();
          try {
            long source = balance(transaction, from);
            long target = balance(transaction, to);
            transaction.update(update(from, source - amount));
            transaction.update(update(to, target + amount));
            transaction.commit();
            return true;
          } catch (CrudConflictException | CommitConflictException e) {
            transaction.rollback();
            return false;
          }
        });
  }

  void check() throws TransactionException {
    Map<Integer, Long> balances = new HashMap<>();
    for (int id = 0; id < ledger.accounts(); id++) {
      balances.put(id, manager.get(get(id)).orElseThrow().getBigInt("bal"));
    }
    ledger.check(balances);
  }

  private long balance(DistributedTransaction transaction, int account)
      throws TransactionException {
    return transaction.get(get(account)).orElseThrow().getBigInt("bal");
  }

  private Get get(int account) {
    return Get.newBuilder()
        .namespace(keyspace)
        .table(TABLE)
        .partitionKey(Key.ofInt("id", account))
        .build();
  }

  private Update update(int account, long balance) {
    return Update.newBuilder()
        .namespace(keyspace)
        .table(TABLE)
        .partitionKey(Key.ofInt("id", account))
        .bigIntValue("bal", balance)
        .build();
  }

  @Override
  public void close() {
    manager.close();
  }
}
