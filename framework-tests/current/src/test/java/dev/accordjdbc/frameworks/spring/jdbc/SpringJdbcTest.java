package dev.accordjdbc.frameworks.spring.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.accordjdbc.frameworks.LostReplies;
import dev.accordjdbc.frameworks.spring.Boot;
import dev.accordjdbc.frameworks.spring.jdbc.JdbcApplication.Wallet;
import dev.accordjdbc.frameworks.spring.jdbc.JdbcApplication.Wallets;
import dev.accordjdbc.testkit.CassandraExtension;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.dao.CannotAcquireLockException;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.dao.OptimisticLockingFailureException;
import org.springframework.data.domain.Page;
import org.springframework.data.domain.PageRequest;
import org.springframework.data.domain.Sort;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.simple.SimpleJdbcInsert;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.TransactionTemplate;

class SpringJdbcTest {
  @RegisterExtension static CassandraExtension db = CassandraExtension.accord();

  private static ConfigurableApplicationContext app;
  private static Wallets wallets;
  private static JdbcTemplate jdbc;
  private static TransactionTemplate transaction;
  private static TransactionTemplate separately;

  @BeforeAll
  static void start() {
    app = Boot.start(JdbcApplication.class, db.url(), "spring.flyway.url=" + db.url());
    wallets = app.getBean(Wallets.class);
    jdbc = app.getBean(JdbcTemplate.class);
    transaction = app.getBean(TransactionTemplate.class);
    separately = Boot.separately(transaction.getTransactionManager());
  }

  @AfterAll
  static void stop() {
    app.close();
  }

  private static int balance(long id) {
    return jdbc.queryForObject("SELECT balance FROM wallet WHERE id = ?", Integer.class, id);
  }

  private static void set(long id, int balance) {
    jdbc.update("UPDATE wallet SET balance = ? WHERE id = ?", balance, id);
  }

  @Test
  void anAggregateIsSavedLoadedAndDeletedWhole() {
    Wallet saved = wallets.save(wallets.save(Wallet.of("whole").plus(5)).plus(-2));

    assertThat(wallets.findById(saved.id())).contains(saved);
    assertThat(transaction.<Wallet>execute(status -> wallets.findByToken(saved.token())))
        .isEqualTo(saved);
    wallets.delete(saved);
    assertThat(wallets.existsById(saved.id())).isFalse();
    assertThat(jdbc.queryForList("SELECT * FROM entry WHERE wallet = ?", saved.id())).isEmpty();
  }

  @Test
  void aBatchGetsItsKeysAndPages() {
    List<Wallet> saved =
        wallets.saveAll(
            IntStream.range(0, 5).mapToObj(i -> Wallet.of("page" + i).plus(i)).toList());

    Page<Wallet> page =
        wallets.findByOwnerStartingWith("page", PageRequest.of(1, 2, Sort.by("balance")));

    assertThat(page.getTotalElements()).isEqualTo(5);
    assertThat(page).containsExactlyElementsOf(saved.subList(2, 4));
  }

  @Test
  void aStaleAggregateIsAnOptimisticLockingFailure() {
    Wallet stale = wallets.save(Wallet.of("stale"));
    Wallet fresh = wallets.save(stale.plus(10));

    assertThrows(OptimisticLockingFailureException.class, () -> wallets.save(stale.plus(1)));
    assertThrows(OptimisticLockingFailureException.class, () -> wallets.delete(stale));
    assertThrows(
        OptimisticLockingFailureException.class,
        () ->
            transaction.executeWithoutResult(
                status -> {
                  wallets.save(fresh.plus(1));
                  separately.executeWithoutResult(inner -> wallets.save(fresh.plus(100)));
                }));
    assertThat(balance(stale.id())).isEqualTo(110);
  }

  @Test
  void nestedRollsBackToItsSavepoint() {
    long kept = wallets.save(Wallet.of(null)).id();
    long undone = wallets.save(Wallet.of(null)).id();
    TransactionTemplate nested = new TransactionTemplate(transaction.getTransactionManager());
    nested.setPropagationBehavior(TransactionDefinition.PROPAGATION_NESTED);

    transaction.executeWithoutResult(
        outer -> {
          nested.executeWithoutResult(inner -> set(kept, 1));
          nested.executeWithoutResult(
              inner -> {
                set(undone, 1);
                inner.setRollbackOnly();
              });
        });

    assertThat(List.of(balance(kept), balance(undone))).containsExactly(1, 0);
  }

  @Test
  void aLostUpdateIsAConcurrencyFailure() {
    long id = wallets.save(Wallet.of(null)).id();

    assertThrows(
        CannotAcquireLockException.class,
        () ->
            transaction.executeWithoutResult(
                status -> {
                  set(id, balance(id) + 1);
                  separately.executeWithoutResult(inner -> set(id, 10));
                }));
    assertThat(balance(id)).isEqualTo(10);
  }

  @Test
  void aDuplicateFoundAtCommitIsADuplicateKey() {
    assertThrows(
        DuplicateKeyException.class,
        () ->
            transaction.executeWithoutResult(
                status -> {
                  wallets.save(Wallet.of("twin"));
                  separately.executeWithoutResult(inner -> wallets.save(Wallet.of("twin")));
                }));
  }

  @Test
  void anUnknownOutcomeIsAResourceFailure() {
    LostReplies replies = new LostReplies(jdbc.getDataSource());
    replies.loseNext();

    assertThrows(
        DataAccessResourceFailureException.class,
        () ->
            new TransactionTemplate(new JdbcTransactionManager(replies))
                .executeWithoutResult(status -> {}));
  }

  @Test
  void theTemplateGetsKeysCountsAndDuplicates() {
    SimpleJdbcInsert insert =
        new SimpleJdbcInsert(jdbc).withTableName("wallet").usingGeneratedKeyColumns("id");
    Map<String, Object> row = Map.of("owner", "template", "balance", 1, "version", 0);
    long id = insert.executeAndReturnKey(row).longValue();

    assertThat(
            jdbc.batchUpdate(
                "UPDATE wallet SET opened = ?, token = ? WHERE id = ?",
                List.of(new Object[] {Instant.now(), null, id}, new Object[] {null, null, -1})))
        .containsExactly(1, 0);
    assertThrows(DuplicateKeyException.class, () -> insert.execute(row));
  }
}
