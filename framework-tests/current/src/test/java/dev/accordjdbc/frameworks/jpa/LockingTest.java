package dev.accordjdbc.frameworks.jpa;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.accordjdbc.testkit.CassandraExtension;
import jakarta.persistence.EntityManager;
import jakarta.persistence.LockModeType;
import jakarta.persistence.OptimisticLockException;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class LockingTest extends VersionScenarios {
  @RegisterExtension static Jpa jpa = withAccounts(CassandraExtension.accord());

  private final Account account = new Account.Counted();
  private final Account other = new Account.Counted();

  @Override
  protected Jpa jpa() {
    return jpa;
  }

  @BeforeEach
  void open() {
    jpa.persist(account, other);
  }

  @ParameterizedTest
  @EnumSource
  void everyModeWorksByFindLockAndQuery(LockModeType mode) {
    jpa.run(em -> em.find(Account.Counted.class, account.id, mode));
    jpa.run(em -> em.lock(em.find(Account.Counted.class, account.id), mode));
    jpa.run(
        em ->
            em.createQuery("from Counted where id = :id", Account.class)
                .setParameter("id", account.id)
                .setLockMode(mode)
                .getSingleResult());

    boolean increments = mode == LockModeType.WRITE || mode.name().endsWith("FORCE_INCREMENT");
    assertThat(stored(account).version()).isEqualTo(increments ? 3L : 0L);
  }

  @ParameterizedTest
  @EnumSource(names = "NONE", mode = EnumSource.Mode.EXCLUDE)
  void aChangeUnderAnyLockFailsTheHolder(LockModeType mode) {
    assertThatThrownBy(
            () ->
                jpa.run(
                    em -> {
                      em.find(Account.Counted.class, account.id, mode);
                      deposit(account, 10);
                    }))
        .hasCauseInstanceOf(OptimisticLockException.class);
  }

  @ParameterizedTest
  @EnumSource(names = "PESSIMISTIC.*", mode = EnumSource.Mode.MATCH_ALL)
  void aStaleEntityCannotBeLocked(LockModeType mode) {
    assertThrows(
        OptimisticLockException.class,
        () ->
            jpa.runOnStale(
                account, () -> deposit(account, 10), (em, stale) -> em.lock(stale, mode)));
  }

  @Test
  void ofTwoHoldersOfAWriteLockOnlyTheFirstToFinishCommits() {
    assertThatThrownBy(
            () ->
                jpa.run(
                    em -> {
                      em.find(Account.Counted.class, account.id, LockModeType.PESSIMISTIC_WRITE);
                      em.find(Account.Counted.class, other.id).balance = 1;
                      jpa.run(
                          rival ->
                              rival.find(
                                  Account.Counted.class,
                                  account.id,
                                  LockModeType.PESSIMISTIC_WRITE));
                    }))
        .hasCauseInstanceOf(OptimisticLockException.class);
    assertThat(stored(other).balance).isZero();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, -2, 1000})
  void aLockTimeoutIsAcceptedSinceNothingWaits(int timeout) {
    jpa.run(
        em ->
            em.find(
                        Account.Counted.class,
                        account.id,
                        LockModeType.PESSIMISTIC_WRITE,
                        Map.of("jakarta.persistence.lock.timeout", timeout))
                    .balance =
                3);

    assertThat(stored(account).balance).isEqualTo(3);
  }

  @Test
  void oneStaleRowInABatchFailsAllOfIt() {
    assertThrows(
        OptimisticLockException.class,
        () ->
            jpa.runOnStale(
                account,
                () -> deposit(account, 10),
                (em, stale) -> {
                  em.find(Account.Counted.class, other.id).balance = 1;
                  stale.balance = 1;
                  em.flush();
                }));

    assertThat(stored(other).balance).isZero();
    assertThat(stored(account).balance).isEqualTo(10);
  }

  @Test
  void aStaleEntityCannotBeRemoved() {
    assertThatThrownBy(
            () -> jpa.runOnStale(account, () -> deposit(account, 10), EntityManager::remove))
        .hasCauseInstanceOf(OptimisticLockException.class);
    assertThat(stored(account)).isNotNull();
  }

  @Test
  void aWriteFailsIfAnEntityThatItOnlyReadHasChanged() {
    assertThatThrownBy(
            () ->
                jpa.run(
                    em -> {
                      em.find(Account.Counted.class, other.id).balance =
                          em.find(Account.Counted.class, account.id).balance + 1;
                      deposit(account, 10);
                    }))
        .hasCauseInstanceOf(OptimisticLockException.class);
  }
}
