package dev.accordjdbc.frameworks.spring.jdbc;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Configuration;
import org.springframework.data.annotation.Id;
import org.springframework.data.annotation.Version;
import org.springframework.data.domain.Page;
import org.springframework.data.domain.Pageable;
import org.springframework.data.jdbc.repository.config.EnableJdbcRepositories;
import org.springframework.data.relational.core.mapping.Table;
import org.springframework.data.relational.core.sql.LockMode;
import org.springframework.data.relational.repository.Lock;
import org.springframework.data.repository.ListCrudRepository;

/** An application without JPA, which this class path also holds. */
@Configuration
@EnableAutoConfiguration(
    excludeName = {
      "org.springframework.boot.autoconfigure.orm.jpa.HibernateJpaAutoConfiguration",
      "org.springframework.boot.autoconfigure.data.jpa.JpaRepositoriesAutoConfiguration",
      "org.springframework.boot.hibernate.autoconfigure.HibernateJpaAutoConfiguration",
      "org.springframework.boot.data.jpa.autoconfigure.DataJpaRepositoriesAutoConfiguration"
    })
@EnableJdbcRepositories(considerNestedRepositories = true)
class JdbcApplication {
  record Entry(int amount) {}

  @Table
  record Wallet(
      @Id Long id,
      @Version Long version,
      String owner,
      int balance,
      Instant opened,
      UUID token,
      List<Entry> entries) {
    static Wallet of(String owner) {
      return new Wallet(
          null,
          null,
          owner,
          0,
          Instant.parse("2024-03-01T10:20:30.123Z"),
          UUID.randomUUID(),
          List.of());
    }

    Wallet plus(int amount) {
      List<Entry> more = new ArrayList<>(entries);
      more.add(new Entry(amount));
      return new Wallet(id, version, owner, balance + amount, opened, token, more);
    }
  }

  interface Wallets extends ListCrudRepository<Wallet, Long> {
    Page<Wallet> findByOwnerStartingWith(String prefix, Pageable page);

    @Lock(LockMode.PESSIMISTIC_WRITE)
    Wallet findByToken(UUID token);
  }
}
