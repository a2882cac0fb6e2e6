package dev.accordjdbc.frameworks.jpa;

import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.MappedSuperclass;
import jakarta.persistence.Version;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.UUID;
import java.util.stream.Stream;

/** A balance, under each kind of version. */
@MappedSuperclass
public abstract class Account {
  @Id @GeneratedValue public UUID id;
  public int balance;

  public abstract Object version();

  public static Stream<Account> ofEachKind() {
    return Stream.of(new Counted(), new Timed(), new LocallyTimed(), new Stamped());
  }

  /** A number. */
  @Entity(name = "Counted")
  public static class Counted extends Account {
    @Version Long version;

    @Override
    public Long version() {
      return version;
    }
  }

  /** An instant. */
  @Entity(name = "Timed")
  public static class Timed extends Account {
    @Version Instant version;

    @Override
    public Instant version() {
      return version;
    }
  }

  /** In a column that the driver does not know as a version. */
  @Entity(name = "LocallyTimed")
  public static class LocallyTimed extends Account {
    @Version LocalDateTime modified;

    @Override
    public LocalDateTime version() {
      return modified;
    }
  }

  /** A JDBC timestamp. */
  @Entity(name = "Stamped")
  public static class Stamped extends Account {
    @Version Timestamp version;

    @Override
    public Timestamp version() {
      return version;
    }
  }
}
