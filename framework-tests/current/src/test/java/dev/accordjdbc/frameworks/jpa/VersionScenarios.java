package dev.accordjdbc.frameworks.jpa;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.accordjdbc.CommitUnknownException;
import dev.accordjdbc.TransactionConflictException;
import dev.accordjdbc.frameworks.Race;
import dev.accordjdbc.testkit.CassandraExtension;
import jakarta.persistence.OptimisticLockException;
import jakarta.persistence.RollbackException;
import java.util.HashSet;
import java.util.Set;
import org.hibernate.Session;
import org.hibernate.exception.JDBCConnectionException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Work on one versioned entity, which needs no Accord. */
public abstract class VersionScenarios {
  private static final String KINDS = "dev.accordjdbc.frameworks.jpa.Account#ofEachKind";

  protected abstract Jpa jpa();

  protected static Jpa withAccounts(CassandraExtension db) {
    return new Jpa(
        db,
        Account.Counted.class,
        Account.Timed.class,
        Account.LocallyTimed.class,
        Account.Stamped.class);
  }

  protected Account stored(Account account) {
    return jpa().find(account.getClass(), account.id);
  }

  protected void deposit(Account account, int amount) {
    jpa().run(em -> em.find(account.getClass(), account.id).balance += amount);
  }

  @ParameterizedTest
  @MethodSource(KINDS)
  void everyUpdateGetsANewVersionThatReadsBackTheSame(Account account) {
    Set<Object> versions = new HashSet<>();
    jpa()
        .run(
            em -> {
              em.persist(account);
              em.flush();
              for (int i = 0; i < 50; i++) {
                account.balance++;
                em.flush();
                versions.add(account.version());
              }
            });

    assertThat(versions).hasSize(50);
    assertThat(stored(account).version()).isEqualTo(account.version());
    jpa().run(em -> em.remove(em.merge(account)));
    assertThat(stored(account)).isNull();
  }

  @ParameterizedTest
  @MethodSource(KINDS)
  void staleAtTheStatementWithOrWithoutBatching(Account account) {
    jpa().persist(account);

    for (int batchSize : new int[] {1, 50}) {
      assertThrows(
          OptimisticLockException.class,
          () ->
              jpa()
                  .runOnStale(
                      account,
                      () -> deposit(account, 10),
                      (em, stale) -> {
                        em.unwrap(Session.class).setJdbcBatchSize(batchSize);
                        stale.balance += 1;
                        em.flush();
                      }));
    }

    assertThat(stored(account).balance).isEqualTo(20);
  }

  @ParameterizedTest
  @MethodSource(KINDS)
  void staleOnlyAtCommit(Account account) {
    jpa().persist(account);

    assertThatThrownBy(
            () ->
                jpa()
                    .run(
                        em -> {
                          em.find(account.getClass(), account.id).balance += 1;
                          em.flush();
                          deposit(account, 10);
                        }))
        .isInstanceOf(RollbackException.class)
        .hasCauseInstanceOf(OptimisticLockException.class)
        .hasRootCauseInstanceOf(TransactionConflictException.class);
    assertThat(stored(account).balance).isEqualTo(10);
  }

  @Test
  void racingDepositsAllLandWhenRetried() throws Exception {
    Account account = new Account.Timed();
    jpa().persist(account);

    Race.of(
        6,
        number -> {
          while (true) {
            try {
              deposit(account, 1);
              return number;
            } catch (RollbackException e) {
              if (!(e.getCause() instanceof OptimisticLockException)) {
                throw e;
              }
            }
          }
        });

    assertThat(stored(account).balance).isEqualTo(6);
  }

  @Test
  void anUnknownOutcomeIsNoLockingFailure() {
    Account account = new Account.Counted();
    jpa().persist(account);
    jpa().loseNextCommitReply();

    assertThatThrownBy(() -> deposit(account, 1))
        .hasCauseInstanceOf(JDBCConnectionException.class)
        .hasRootCauseInstanceOf(CommitUnknownException.class);
    assertThat(stored(account).balance).isEqualTo(1);
  }
}
