package dev.accordjdbc.frameworks.spring.jpa;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.zaxxer.hikari.HikariDataSource;
import dev.accordjdbc.CommitUnknownException;
import dev.accordjdbc.frameworks.LostReplies;
import dev.accordjdbc.frameworks.Race;
import dev.accordjdbc.frameworks.spring.Boot;
import dev.accordjdbc.frameworks.spring.jpa.JpaApplication.Units;
import dev.accordjdbc.frameworks.spring.jpa.JpaApplication.Wallet;
import dev.accordjdbc.frameworks.spring.jpa.JpaApplication.Wallets;
import dev.accordjdbc.testkit.CassandraExtension;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.dao.ConcurrencyFailureException;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.data.domain.Page;
import org.springframework.data.domain.PageRequest;
import org.springframework.data.domain.Sort;
import org.springframework.orm.ObjectOptimisticLockingFailureException;
import org.springframework.retry.support.RetryTemplate;
import org.springframework.transaction.support.TransactionTemplate;

class SpringDataJpaTest {
  @RegisterExtension static CassandraExtension db = CassandraExtension.accord();

  private static ConfigurableApplicationContext app;
  private static Wallets wallets;
  private static Units units;

  private final RetryTemplate retry =
      RetryTemplate.builder()
          .retryOn(ConcurrencyFailureException.class)
          .maxAttempts(30)
          .exponentialBackoff(10, 1.5, 300, true)
          .build();

  @BeforeAll
  static void start() {
    app = Boot.start(JpaApplication.class, db.url());
    wallets = app.getBean(Wallets.class);
    units = app.getBean(Units.class);
  }

  @AfterAll
  static void stop() throws SQLException {
    HikariDataSource pool = app.getBean(DataSource.class).unwrap(HikariDataSource.class);
    app.close();
    pool.close();
  }

  private static long open(int balance) {
    return wallets.save(new Wallet(null, balance)).id;
  }

  private static int balance(long id) {
    return wallets.findById(id).orElseThrow().balance;
  }

  private static void add(long id, int amount) {
    wallets.findById(id).orElseThrow().balance += amount;
  }

  @Test
  void repositoriesSaveDeriveQueriesAndPage() {
    wallets.saveAll(IntStream.range(0, 5).mapToObj(i -> new Wallet("Page_" + i, i)).toList());

    Page<Wallet> page =
        wallets.findByOwnerStartingWithIgnoreCase(
            "page_", PageRequest.of(1, 2, Sort.by("balance").descending()));

    assertThat(page.getTotalElements()).isEqualTo(5);
    assertThat(page).extracting(wallet -> wallet.owner).containsExactly("Page_2", "Page_1");
    wallets.deleteAllInBatch(page);
    assertThat(wallets.existsByOwner("Page_2")).isFalse();
    assertThat(wallets.existsByOwner("Page_3")).isTrue();
  }

  @Test
  void racingModifyingQueriesGetTrueCountsWithoutARetry() throws Exception {
    long id = open(45);

    assertThat(Race.of(6, number -> wallets.withdraw(id, 7))).containsOnly(1);
    assertThat(wallets.withdraw(id, 7)).isZero();
    assertThat(balance(id)).isEqualTo(3);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aStaleVersionIsAnOptimisticLockingFailure(boolean flushedFirst) {
    long id = open(0);

    assertThrows(
        ObjectOptimisticLockingFailureException.class,
        () ->
            units.required(
                () -> {
                  add(id, 1);
                  if (flushedFirst) {
                    wallets.flush();
                  }
                  units.requiresNew(() -> add(id, 10));
                }));
    assertThat(balance(id)).isEqualTo(10);
  }

  @Test
  void aDuplicateFoundAtCommitIsAnIntegrityViolation() {
    assertThrows(
        DataIntegrityViolationException.class,
        () ->
            units.required(
                () -> {
                  wallets.saveAndFlush(new Wallet("twin", 1));
                  units.requiresNew(() -> wallets.save(new Wallet("twin", 2)));
                }));
  }

  @Test
  void requiresNewOutlivesTheOuterRollback() {
    long outer = open(0);
    long inner = open(0);

    assertThrows(
        CancellationException.class,
        () ->
            units.required(
                () -> {
                  add(outer, 1);
                  wallets.flush();
                  units.requiresNew(() -> add(inner, 1));
                  throw new CancellationException();
                }));

    assertThat(List.of(balance(outer), balance(inner))).containsExactly(0, 1);
  }

  @Test
  void readOnlyReadsAndRefusesWrites() {
    long id = open(5);

    units.readOnly(() -> assertThat(balance(id)).isEqualTo(5));
    assertThatThrownBy(() -> units.readOnly(() -> wallets.withdraw(id, 1)))
        .hasMessageContaining("read-only");
    assertThat(balance(id)).isEqualTo(5);
  }

  @Test
  void theRetryRecipeLandsEveryRacingDeposit() throws Exception {
    long id = open(0);
    TransactionTemplate transaction = app.getBean(TransactionTemplate.class);

    Race.of(
        8,
        number -> {
          return retry.execute(
              attempt -> transaction.execute(status -> wallets.findLockedById(id).balance += 1));
        });

    assertThat(balance(id)).isEqualTo(8);
  }

  @Test
  void theRetryRecipeDoesNotRepeatAnUnknownOutcome() {
    long id = open(0);
    ((LostReplies) app.getBean(DataSource.class)).loseNext();

    assertThatThrownBy(
            () ->
                retry.execute(
                    attempt -> {
                      units.required(() -> add(id, 1));
                      return null;
                    }))
        .isInstanceOf(DataAccessResourceFailureException.class)
        .hasRootCauseInstanceOf(CommitUnknownException.class);
    assertThat(balance(id)).isEqualTo(1);
  }

  @Test
  void theHealthCheckIsUp() throws Exception {
    // By reflection, because Boot 3 and 4 keep these classes in different packages.
    Object endpoint = app.getBean("dbHealthContributor");

    assertThat(endpoint.getClass().getMethod("health").invoke(endpoint))
        .asString()
        .startsWith("UP")
        .contains("Apache Cassandra");
  }
}
