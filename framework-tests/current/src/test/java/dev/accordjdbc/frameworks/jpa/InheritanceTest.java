package dev.accordjdbc.frameworks.jpa;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.accordjdbc.frameworks.Jdbc;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Inheritance;
import jakarta.persistence.InheritanceType;
import jakarta.persistence.MappedSuperclass;
import jakarta.persistence.Version;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.beans.DirectFieldAccessor;

class InheritanceTest {
  @RegisterExtension
  static Jpa jpa =
      Jpa.of(
          Pet.class,
          Cat.class,
          Dog.class,
          Payment.class,
          Card.class,
          Cheque.class,
          Shape.class,
          Circle.class,
          Square.class);

  @MappedSuperclass
  abstract static class Named {
    @Id long id;
    @Version int version;
    String name;

    /** The field must be the subclass's own, or every table would have its column. */
    void setDetail(int detail) {
      new DirectFieldAccessor(this).setPropertyValue("detail", detail);
    }

    Object detail() {
      return new DirectFieldAccessor(this).getPropertyValue("detail");
    }
  }

  @Entity(name = "Pet")
  @Inheritance(strategy = InheritanceType.SINGLE_TABLE)
  abstract static class Pet extends Named {}

  @Entity(name = "Cat")
  static class Cat extends Pet {
    int detail;
  }

  @Entity(name = "Dog")
  static class Dog extends Pet {}

  @Entity(name = "Payment")
  @Inheritance(strategy = InheritanceType.JOINED)
  abstract static class Payment extends Named {}

  @Entity(name = "Card")
  static class Card extends Payment {
    int detail;
  }

  @Entity(name = "Cheque")
  static class Cheque extends Payment {}

  @Entity(name = "Shape")
  @Inheritance(strategy = InheritanceType.TABLE_PER_CLASS)
  abstract static class Shape extends Named {}

  @Entity(name = "Circle")
  static class Circle extends Shape {
    int detail;
  }

  @Entity(name = "Square")
  static class Square extends Shape {}

  /** Two objects of a hierarchy, of which the first has a column of its own, {@code detail}. */
  record Family(Class<? extends Named> root, Named special, Named plain) {
    void persist(long firstId, String name) {
      special.id = firstId;
      plain.id = firstId + 1;
      special.name = name;
      plain.name = name;
      special.setDetail(5);
      jpa.persist(special, plain);
    }

    String names(String jpql) {
      return jpql.replace("Root", root.getSimpleName())
          .replace("Special", special.getClass().getSimpleName());
    }

    @Override
    public String toString() {
      return root.getAnnotation(Inheritance.class).strategy().name();
    }
  }

  static Stream<Family> families() {
    return Stream.of(
        new Family(Pet.class, new Cat(), new Dog()),
        new Family(Payment.class, new Card(), new Cheque()),
        new Family(Shape.class, new Circle(), new Square()));
  }

  @ParameterizedTest
  @MethodSource("families")
  void loadsChangesAndRemovesThroughTheRoot(Family family) {
    family.persist(1, "single");

    jpa.run(
        em -> {
          em.find(family.root, 1L).setDetail(6);
          em.remove(em.find(family.root, 2L));
        });

    Named changed = jpa.find(family.root, 1L);
    assertThat(changed).hasSameClassAs(family.special);
    assertThat(changed.detail()).isEqualTo(6);
    assertThat(changed.version).isEqualTo(1);
    assertThat(jpa.find(family.root, 2L)).isNull();
  }

  @ParameterizedTest
  @MethodSource("families")
  void queriesArePolymorphic(Family family) {
    family.persist(11, "queried");

    assertThat(jpa.list(family.names("from Root where name = 'queried' order by id")))
        .hasExactlyElementsOfTypes(family.special.getClass(), family.plain.getClass());
    assertThat(
            jpa.list(
                family.names(
                    "select r.id from Root r where name = 'queried' and type(r) = Special")))
        .containsExactly(11L);
    assertThat(
            jpa.list(
                family.names(
                    "select r.id from Root r where name = 'queried' and treat(r as Special).detail = 5")))
        .containsExactly(11L);
  }

  @ParameterizedTest
  @MethodSource("families")
  void bulkStatementsSpanTheTables(Family family) {
    family.persist(21, "bulk");

    assertThat(jpa.update(family.names("update Root set name = 'bulked' where name = 'bulk'")))
        .isEqualTo(2);
    assertThat(
            jpa.update(
                family.names("update Special set detail = detail + 1 where name = 'bulked'")))
        .isEqualTo(1);
    assertThat(jpa.find(family.root, 21L).detail()).isEqualTo(6);
    assertThat(jpa.update(family.names("delete from Root where name = 'bulked'"))).isEqualTo(2);
    assertThat(jpa.list(family.names("from Root where id in (21, 22)"))).isEmpty();
  }

  @Test
  void createsNoStagingTables() {
    jpa.validateSchema();

    assertThat(Jdbc.tables(jpa.db))
        .containsExactlyInAnyOrder("pet", "payment", "card", "cheque", "circle", "square");
  }

  @Test
  void anInsertThatNeedsATemporaryTableIsRefused() {
    assertThatThrownBy(() -> jpa.update("insert into Card (id, version, detail) values (99, 0, 1)"))
        .hasMessageContaining("Use persist()");
  }
}
