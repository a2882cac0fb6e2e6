package dev.accordjdbc.frameworks.spring.jpa;

import dev.accordjdbc.frameworks.LostReplies;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.LockModeType;
import jakarta.persistence.Version;
import javax.sql.DataSource;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.data.domain.Page;
import org.springframework.data.domain.Pageable;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.Lock;
import org.springframework.data.jpa.repository.Modifying;
import org.springframework.data.jpa.repository.Query;
import org.springframework.data.jpa.repository.config.EnableJpaRepositories;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

@Configuration
@EnableAutoConfiguration
@EnableJpaRepositories(considerNestedRepositories = true)
class JpaApplication {
  @Entity(name = "Wallet")
  static class Wallet {
    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    Long id;

    @Version long version;
    String owner;
    int balance;

    Wallet() {}

    Wallet(String owner, int balance) {
      this.owner = owner;
      this.balance = balance;
    }
  }

  interface Wallets extends JpaRepository<Wallet, Long> {
    Page<Wallet> findByOwnerStartingWithIgnoreCase(String prefix, Pageable page);

    boolean existsByOwner(String owner);

    @Lock(LockModeType.PESSIMISTIC_WRITE)
    Wallet findLockedById(long id);

    @Modifying
    @Transactional
    @Query("update Wallet set balance = balance - :amount where id = :id and balance >= :amount")
    int withdraw(long id, int amount);
  }

  static class Units {
    @Transactional
    public void required(Runnable work) {
      work.run();
    }

    @Transactional(propagation = Propagation.REQUIRES_NEW)
    public void requiresNew(Runnable work) {
      work.run();
    }

    @Transactional(readOnly = true)
    public void readOnly(Runnable work) {
      work.run();
    }
  }

  @Bean
  Units units() {
    return new Units();
  }

  @Bean
  static BeanPostProcessor lostReplies() {
    return new BeanPostProcessor() {
      @Override
      public Object postProcessAfterInitialization(Object bean, String name) {
        return bean instanceof DataSource pool ? new LostReplies(pool) : bean;
      }
    };
  }
}
