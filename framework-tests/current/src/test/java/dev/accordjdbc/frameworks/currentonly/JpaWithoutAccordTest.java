package dev.accordjdbc.frameworks.currentonly;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.accordjdbc.frameworks.jpa.Account;
import dev.accordjdbc.frameworks.jpa.Jpa;
import dev.accordjdbc.frameworks.jpa.VersionScenarios;
import dev.accordjdbc.testkit.CassandraExtension;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class JpaWithoutAccordTest extends VersionScenarios {
  @RegisterExtension static Jpa jpa = withAccounts(CassandraExtension.lwt());

  @Override
  protected Jpa jpa() {
    return jpa;
  }

  @Test
  void twoEntitiesInOneTransactionAreRefusedAndNeitherIsWritten() {
    Account first = new Account.Counted();
    Account second = new Account.Timed();

    assertThatThrownBy(() -> jpa.persist(first, second)).hasStackTraceContaining("Accord");

    assertThat(stored(first)).isNull();
    assertThat(stored(second)).isNull();
  }
}
