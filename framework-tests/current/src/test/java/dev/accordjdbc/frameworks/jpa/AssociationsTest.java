package dev.accordjdbc.frameworks.jpa;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.persistence.CascadeType;
import jakarta.persistence.Column;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Embeddable;
import jakarta.persistence.Embedded;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.JoinColumn;
import jakarta.persistence.ManyToMany;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.OneToMany;
import jakarta.persistence.OneToOne;
import jakarta.persistence.OrderBy;
import jakarta.persistence.OrderColumn;
import jakarta.persistence.RollbackException;
import jakarta.persistence.Version;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.hibernate.Hibernate;
import org.hibernate.exception.ConstraintViolationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class AssociationsTest {
  @RegisterExtension
  static Jpa jpa = Jpa.of(Author.class, Biography.class, Book.class, Genre.class);

  @Embeddable
  record Address(String street, String city) {}

  @Entity(name = "Author")
  static class Author {
    @Id @GeneratedValue UUID id;
    @Version long version;

    @Column(unique = true)
    String email;

    @Embedded Address address;

    @OneToOne(cascade = CascadeType.ALL, orphanRemoval = true)
    Biography biography;

    @OneToMany(mappedBy = "author", cascade = CascadeType.ALL, orphanRemoval = true)
    @OrderBy("title")
    List<Book> books = new ArrayList<>();

    @ElementCollection Set<String> phones = new HashSet<>();
    @ElementCollection @OrderColumn List<Address> homes = new ArrayList<>();
    @ElementCollection Map<String, Integer> prizes = new HashMap<>();

    Book write(String title) {
      Book book = new Book();
      book.title = title;
      book.author = this;
      books.add(book);
      return book;
    }
  }

  @Entity(name = "Biography")
  static class Biography {
    @Id @GeneratedValue UUID id;
    String text;

    @OneToOne(mappedBy = "biography")
    Author author;
  }

  @Entity(name = "Book")
  static class Book {
    @Id @GeneratedValue UUID id;
    String title;

    @ManyToOne(optional = false)
    Author author;

    @ManyToMany Set<Genre> genres = new HashSet<>();
  }

  @Entity(name = "Genre")
  static class Genre {
    @Id @GeneratedValue UUID id;

    @OneToMany
    @JoinColumn(name = "parent_id")
    Set<Genre> children = new HashSet<>();

    @ManyToMany(mappedBy = "genres")
    Set<Book> books = new HashSet<>();
  }

  @Test
  void theSchemaValidates() {
    assertThatCode(jpa::validateSchema).doesNotThrowAnyException();
  }

  @Test
  void persistCascadesAndTheGraphLoadsFromEitherEnd() {
    Author author = new Author();
    author.address = new Address("1 Quay", "Cork");
    author.biography = new Biography();
    author.biography.text = "Born early";
    Book late = author.write("Z");
    author.write("A");
    jpa.persist(author);

    jpa.run(
        em -> {
          Author found = em.find(Book.class, late.id).author;
          assertThat(found.address).isEqualTo(new Address("1 Quay", "Cork"));
          assertThat(found.biography.text).isEqualTo("Born early");
          assertThat(Hibernate.isInitialized(found.books)).isFalse();
          assertThat(found.books).extracting(book -> book.title).containsExactly("A", "Z");
        });
    assertThat(jpa.find(Biography.class, author.biography.id).author.id).isEqualTo(author.id);
  }

  @Test
  void orphansAreRemoved() {
    Author author = new Author();
    author.biography = new Biography();
    Book dropped = author.write("Dropped");
    Book kept = author.write("Kept");
    jpa.persist(author);

    jpa.run(
        em -> {
          Author found = em.find(Author.class, author.id);
          found.books.remove(0);
          found.biography = null;
        });

    assertThat(jpa.find(Book.class, dropped.id)).isNull();
    assertThat(jpa.find(Book.class, kept.id)).isNotNull();
    assertThat(jpa.find(Biography.class, author.biography.id)).isNull();
  }

  @Test
  void removeCascadesThroughEveryTable() {
    Genre genre = new Genre();
    Author author = new Author();
    author.phones.add("1");
    author.prizes.put("gold", 1);
    Book book = author.write("Only");
    book.genres.add(genre);
    jpa.persist(genre, author);

    jpa.run(em -> em.remove(em.find(Author.class, author.id)));

    assertThat(jpa.find(Author.class, author.id)).isNull();
    assertThat(jpa.find(Book.class, book.id)).isNull();
    jpa.run(em -> assertThat(em.find(Genre.class, genre.id).books).isEmpty());
  }

  @Test
  void manyToManyFollowsChanges() {
    Genre first = new Genre();
    Genre second = new Genre();
    Author author = new Author();
    Book book = author.write("Mixed");
    book.genres.add(first);
    jpa.persist(first, second, author);

    jpa.run(
        em -> {
          Set<Genre> genres = em.find(Book.class, book.id).genres;
          genres.remove(em.find(Genre.class, first.id));
          genres.add(em.find(Genre.class, second.id));
        });

    jpa.run(
        em -> {
          assertThat(em.find(Genre.class, first.id).books).isEmpty();
          assertThat(em.find(Genre.class, second.id).books)
              .extracting(b -> b.id)
              .containsExactly(book.id);
        });
  }

  @Test
  void aOneWayCollectionKeepsItsJoinColumn() {
    Genre parent = new Genre();
    Genre child = new Genre();
    parent.children.add(child);
    jpa.persist(child, parent);

    jpa.run(
        em -> {
          Set<Genre> children = em.find(Genre.class, parent.id).children;
          assertThat(children).extracting(genre -> genre.id).containsExactly(child.id);
          children.clear();
        });

    jpa.run(em -> assertThat(em.find(Genre.class, parent.id).children).isEmpty());
    assertThat(jpa.find(Genre.class, child.id)).isNotNull();
  }

  @Test
  void elementCollectionsFollowChangesAndAdvanceTheVersion() {
    Address cork = new Address("1 Quay", "Cork");
    Address oslo = new Address("2 Gate", "Oslo");
    Author author = new Author();
    author.phones.addAll(List.of("1", "2"));
    author.homes.addAll(List.of(cork, oslo, cork));
    author.prizes.putAll(Map.of("gold", 1, "tin", 9));
    jpa.persist(author);

    jpa.run(
        em -> {
          Author found = em.find(Author.class, author.id);
          found.phones.remove("1");
          found.phones.add("3");
          found.homes.remove(0);
          found.prizes.remove("tin");
          found.prizes.put("gold", 2);
        });

    jpa.run(
        em -> {
          Author found = em.find(Author.class, author.id);
          assertThat(found.phones).containsExactlyInAnyOrder("2", "3");
          assertThat(found.homes).containsExactly(oslo, cork);
          assertThat(found.prizes).isEqualTo(Map.of("gold", 2));
          assertThat(found.version).isEqualTo(1);
        });
  }

  @Test
  void mergeCascades() {
    Author author = new Author();
    Book book = author.write("Draft");
    jpa.persist(author);
    book.title = "Final";
    author.write("Sequel");

    jpa.run(em -> em.merge(author));

    jpa.run(
        em ->
            assertThat(em.find(Author.class, author.id).books)
                .extracting(b -> b.title)
                .containsExactly("Final", "Sequel"));
  }

  @Test
  void aUniqueValueTakenBeforeTheCommitIsAConstraintViolation() {
    Author winner = new Author();
    Author loser = new Author();
    winner.email = "one@example.com";
    loser.email = winner.email;

    assertThatThrownBy(
            () ->
                jpa.run(
                    em -> {
                      em.persist(loser);
                      em.flush();
                      jpa.persist(winner);
                    }))
        .isInstanceOf(RollbackException.class)
        .cause()
        .isInstanceOfSatisfying(
            ConstraintViolationException.class,
            e -> {
              assertThat(e.getKind()).isEqualTo(ConstraintViolationException.ConstraintKind.UNIQUE);
              assertThat(e.getConstraintName()).contains("email");
            });
    assertThat(jpa.find(Author.class, loser.id)).isNull();
  }

  @Test
  void aParentInUseCannotBeDeleted() {
    Author author = new Author();
    author.write("Anchor");
    jpa.persist(author);

    assertThatThrownBy(
            () ->
                jpa.run(
                    em ->
                        em.createQuery("delete from Author where id = :id")
                            .setParameter("id", author.id)
                            .executeUpdate()))
        .isInstanceOf(ConstraintViolationException.class);
  }
}
