package dev.accordjdbc.frameworks.jpa;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.accordjdbc.frameworks.Race;
import jakarta.persistence.Embeddable;
import jakarta.persistence.EmbeddedId;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.IdClass;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.SequenceGenerator;
import jakarta.persistence.TableGenerator;
import jakarta.persistence.Version;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class IdentifiersTest {
  @RegisterExtension
  static Jpa jpa =
      Jpa.of(
          BySequence.class, ByTable.class, ByIdentity.class, ByUuid.class, Seat.class, Grade.class);

  @Entity(name = "BySequence")
  static class BySequence {
    @Id
    @GeneratedValue(generator = "small")
    @SequenceGenerator(name = "small", sequenceName = "small_steps", allocationSize = 3)
    Long id;
  }

  @Entity(name = "ByTable")
  static class ByTable {
    @Id
    @GeneratedValue(strategy = GenerationType.TABLE, generator = "rows")
    @TableGenerator(name = "rows", table = "id_rows", allocationSize = 2)
    Long id;
  }

  @Entity(name = "ByIdentity")
  static class ByIdentity {
    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    Long id;
  }

  @Entity(name = "ByUuid")
  static class ByUuid {
    @Id
    @GeneratedValue(strategy = GenerationType.UUID)
    UUID id;
  }

  @Embeddable
  record SeatId(String hall, int place) implements Serializable {}

  @Entity(name = "Seat")
  static class Seat {
    @EmbeddedId SeatId id;
    @Version long version;
    String holder;
  }

  record GradeId(String course, long student) implements Serializable {}

  @Entity(name = "Grade")
  @IdClass(GradeId.class)
  static class Grade {
    @Id String course;
    @Id long student;
    int mark;
    @ManyToOne Seat seat;
  }

  static Stream<Supplier<Object>> generated() {
    return Stream.of(BySequence::new, ByTable::new, ByIdentity::new, ByUuid::new);
  }

  @ParameterizedTest
  @MethodSource("generated")
  void racingApplicationsGetDistinctIds(Supplier<Object> entity) throws Exception {
    Class<?> type = entity.get().getClass();
    List<List<Object>> given =
        Race.of(
            3,
            number -> {
              try (EntityManagerFactory factory = jpa.boot(Map.of(), List.of(type))) {
                return Jpa.call(
                    factory,
                    em ->
                        Stream.generate(entity)
                            .limit(8)
                            .map(
                                object -> {
                                  em.persist(object);
                                  return factory.getPersistenceUnitUtil().getIdentifier(object);
                                })
                            .toList());
              }
            });

    List<Object> ids = given.stream().flatMap(List::stream).toList();
    assertThat(ids).hasSize(24).doesNotHaveDuplicates();
    assertThat(jpa.list("select id from " + type.getSimpleName()))
        .containsExactlyInAnyOrderElementsOf(ids);
  }

  @Test
  void compositeKeysLoadJoinAndChange() {
    Seat seat = new Seat();
    seat.id = new SeatId("north", 4);
    Grade grade = new Grade();
    grade.course = "logic";
    grade.student = 7;
    grade.seat = seat;
    jpa.persist(seat, grade);
    GradeId key = new GradeId("logic", 7);

    jpa.run(
        em -> {
          Grade found = em.find(Grade.class, key);
          found.mark = 90;
          found.seat.holder = "Ada";
        });

    assertThat(jpa.find(Seat.class, seat.id).holder).isEqualTo("Ada");
    assertThat(jpa.list("select g.mark from Grade g where g.seat.id.hall = 'north'"))
        .containsExactly(90);
    jpa.run(em -> em.remove(em.find(Grade.class, key)));
    assertThat(jpa.find(Grade.class, key)).isNull();
  }

  @Test
  void theSchemaValidates() {
    assertThatCode(jpa::validateSchema).doesNotThrowAnyException();
  }

  @Entity(name = "BySequence")
  static class ByWiderSteps {
    @Id
    @GeneratedValue(generator = "wide")
    @SequenceGenerator(name = "wide", sequenceName = "small_steps", allocationSize = 50)
    Long id;
  }

  @Test
  void anAllocationSizeThatWouldRepeatIdsFailsTheBoot() {
    assertThatThrownBy(() -> jpa.boot(Map.of(), List.of(ByWiderSteps.class)).close())
        .hasStackTraceContaining("increment size");
  }
}
