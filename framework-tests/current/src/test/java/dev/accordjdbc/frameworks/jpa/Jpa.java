package dev.accordjdbc.frameworks.jpa;

import com.zaxxer.hikari.HikariDataSource;
import dev.accordjdbc.frameworks.LostReplies;
import dev.accordjdbc.testkit.CassandraExtension;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.EntityTransaction;
import jakarta.persistence.Persistence;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Plain JPA over HikariCP, in a fresh keyspace whose tables Hibernate creates. */
public final class Jpa implements BeforeAllCallback, AfterAllCallback {
  public final CassandraExtension db;
  private final List<Class<?>> entities;
  private HikariDataSource pool;
  private LostReplies replies;
  private EntityManagerFactory factory;

  public Jpa(CassandraExtension db, Class<?>... entities) {
    this.db = db;
    this.entities = List.of(entities);
  }

  static Jpa of(Class<?>... entities) {
    return new Jpa(CassandraExtension.accord(), entities);
  }

  @Override
  public void beforeAll(ExtensionContext context) {
    db.beforeAll(context);
    pool = new HikariDataSource();
    pool.setJdbcUrl(db.url());
    pool.setMaximumPoolSize(20);
    pool.setMinimumIdle(1);
    replies = new LostReplies(pool);
    factory = boot(Map.of("hibernate.hbm2ddl.auto", "create"), entities);
  }

  @Override
  public void afterAll(ExtensionContext context) {
    if (factory != null) {
      factory.close();
    }
    pool.close();
    db.afterAll(context);
  }

  /** A further factory on the same keyspace, as another instance of the application has. */
  EntityManagerFactory boot(Map<String, ?> settings, List<Class<?>> classes) {
    Map<String, Object> all = new HashMap<>(settings);
    all.put("jakarta.persistence.nonJtaDataSource", replies);
    all.put("hibernate.loaded_classes", classes);
    all.put("hibernate.hbm2ddl.halt_on_error", true);
    return Persistence.createEntityManagerFactory("tests", all);
  }

  void validateSchema() {
    boot(Map.of("hibernate.hbm2ddl.auto", "validate"), entities).close();
  }

  void loseNextCommitReply() {
    replies.loseNext();
  }

  public void persist(Object... objects) {
    run(em -> Arrays.stream(objects).forEach(em::persist));
  }

  public <T> T find(Class<T> type, Object id) {
    return call(em -> em.find(type, id));
  }

  public List<Object> list(String jpql) {
    return call(em -> em.createQuery(jpql, Object.class).getResultList());
  }

  public int update(String jpql) {
    return call(em -> em.createQuery(jpql).executeUpdate());
  }

  public void run(Consumer<EntityManager> work) {
    call(
        em -> {
          work.accept(em);
          return null;
        });
  }

  /** Loads the account, lets the change happen, and only then begins the work's transaction. */
  void runOnStale(Account account, Runnable change, BiConsumer<EntityManager, Account> work) {
    try (EntityManager em = factory.createEntityManager()) {
      Account stale = em.find(account.getClass(), account.id);
      change.run();
      inTransaction(
          em,
          same -> {
            work.accept(same, stale);
            return null;
          });
    }
  }

  public <T> T call(Function<EntityManager, T> work) {
    return call(factory, work);
  }

  static <T> T call(EntityManagerFactory factory, Function<EntityManager, T> work) {
    try (EntityManager em = factory.createEntityManager()) {
      return inTransaction(em, work);
    }
  }

  private static <T> T inTransaction(EntityManager em, Function<EntityManager, T> work) {
    EntityTransaction transaction = em.getTransaction();
    transaction.begin();
    try {
      T result = work.apply(em);
      transaction.commit();
      return result;
    } finally {
      if (transaction.isActive()) {
        transaction.rollback();
      }
    }
  }
}
