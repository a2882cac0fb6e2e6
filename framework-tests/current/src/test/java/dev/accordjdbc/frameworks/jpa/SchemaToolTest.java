package dev.accordjdbc.frameworks.jpa;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.accordjdbc.frameworks.Jdbc;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.Index;
import jakarta.persistence.Lob;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.Persistence;
import jakarta.persistence.Table;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.hibernate.dialect.H2Dialect;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.engine.spi.SessionImplementor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.springframework.jdbc.core.JdbcTemplate;

class SchemaToolTest {
  @RegisterExtension static Jpa jpa = Jpa.of(Note.class);

  @Entity(name = "Note")
  static class Note {
    @Id long id;

    @Column(length = 5)
    String title;
  }

  /** The same table in the application's next release. */
  @Entity(name = "Note")
  @Table(indexes = @Index(columnList = "stars"))
  static class LaterNote {
    @Id long id;

    @Column(length = 50)
    String title;

    Integer stars;

    @Column(unique = true)
    String slug;

    @ManyToOne Folder folder;
  }

  @Entity(name = "Folder")
  static class Folder {
    @Id @GeneratedValue Long id;
  }

  @Test
  void updateGrowsTheSchemaOnceAndCreateDropRemovesIt() {
    List<Class<?>> later = List.of(LaterNote.class, Folder.class);
    Note note = new Note();
    note.title = "kept";
    jpa.persist(note);
    assertThatThrownBy(() -> boot("validate", later).close()).hasStackTraceContaining("missing");

    boot("update", later).close();
    Object before = definition();
    boot("update", later).close();
    assertThat(definition()).isEqualTo(before);

    try (EntityManagerFactory factory = boot("validate", later)) {
      Jpa.call(
          factory,
          em -> {
            LaterNote found = em.find(LaterNote.class, 0L);
            found.title += " and lengthened";
            found.folder = new Folder();
            em.persist(found.folder);
            return found;
          });
    }
    assertThat(jpa.find(Note.class, 0L).title).isEqualTo("kept and lengthened");

    try (EntityManagerFactory factory = boot("create-drop", later)) {
      assertThat(Jpa.<LaterNote>call(factory, em -> em.find(LaterNote.class, 0L))).isNull();
    }
    assertThat(Jdbc.tables(jpa.db)).isEmpty();
  }

  @Entity(name = "Legacy")
  static class Legacy {
    @Id UUID id;
    Character grade;
    @Lob String essay;
    @Lob byte[] picture;
    BigInteger huge;
    BigDecimal money;
    Instant moment;
    LocalDateTime zoned;
    List<String> labels;
  }

  @Test
  void aTableWrittenByHandValidatesAndWorks() {
    JdbcTemplate jdbc = Jdbc.on(jpa.db);
    jdbc.execute(
        "CREATE TABLE legacy (id uuid PRIMARY KEY, grade text, essay text, picture blob, huge varint, money decimal,"
            + " moment timestamp, zoned timestamp with time zone, labels list<text>)");
    Legacy legacy = new Legacy();
    legacy.id = UUID.randomUUID();
    legacy.essay = "text";
    legacy.huge = BigInteger.TEN;
    legacy.labels = new ArrayList<>(List.of("a"));

    try (EntityManagerFactory factory = boot("validate", List.of(Legacy.class))) {
      Jpa.call(factory, em -> em.merge(legacy));
      assertThat(Jpa.<Legacy>call(factory, em -> em.find(Legacy.class, legacy.id)))
          .usingRecursiveComparison()
          .isEqualTo(legacy);
    } finally {
      jdbc.execute("DROP TABLE legacy");
    }
  }

  @Test
  void theDialectHasAShortName() {
    try (EntityManagerFactory factory =
        jpa.boot(
            Map.of(
                "hibernate.dialect", "Accord", "hibernate.boot.allow_jdbc_metadata_access", false),
            List.of())) {
      assertThat(
              factory
                  .unwrap(SessionFactoryImplementor.class)
                  .getJdbcServices()
                  .getDialect()
                  .getClass()
                  .getSimpleName())
          .isEqualTo("AccordDialect");
    }
  }

  @Test
  void otherDatabasesKeepHibernatesOwnBehaviour() {
    try (EntityManagerFactory factory =
            Persistence.createEntityManagerFactory(
                "tests", Map.of("jakarta.persistence.jdbc.url", "jdbc:h2:mem:other"));
        EntityManager em = factory.createEntityManager()) {
      SessionImplementor session = em.unwrap(SessionImplementor.class);
      assertThat(session.getJdbcServices().getDialect()).isInstanceOf(H2Dialect.class);
      assertThat(session.getTransactionCoordinator().getClass().getName())
          .startsWith("org.hibernate.");
    }
  }

  private static EntityManagerFactory boot(String action, List<Class<?>> entities) {
    return jpa.boot(Map.of("hibernate.hbm2ddl.auto", action), entities);
  }

  /** The keyspace's definition as the server prints it. */
  private static Object definition() {
    return jpa.db
        .cql()
        .execute("DESCRIBE KEYSPACE " + jpa.db.keyspace())
        .map(row -> row.getString("create_statement"))
        .all();
  }
}
