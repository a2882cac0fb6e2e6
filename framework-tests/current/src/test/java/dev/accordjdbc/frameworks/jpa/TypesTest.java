package dev.accordjdbc.frameworks.jpa;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.Lob;
import jakarta.persistence.criteria.CriteriaBuilder;
import jakarta.persistence.criteria.CriteriaQuery;
import jakarta.persistence.criteria.Root;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Timestamp;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.TimeZone;
import java.util.UUID;
import org.hibernate.annotations.Nationalized;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.beans.DirectFieldAccessor;

class TypesTest {
  private static final Instant MOMENT = Instant.parse("2024-03-10T02:30:00.123Z");

  /** A time that Los Angeles skips. */
  private static final LocalDateTime WALL_CLOCK = LocalDateTime.ofInstant(MOMENT, ZoneOffset.UTC);

  @RegisterExtension static Jpa jpa = Jpa.of(Sample.class);

  private final TimeZone original = TimeZone.getDefault();

  @Entity(name = "Sample")
  static class Sample {
    @Id @GeneratedValue UUID id;
    Boolean flag;
    Byte tiny;
    Short small;
    Integer medium;
    Long large;
    Float single;
    Double twice;
    BigInteger huge;
    BigDecimal money;
    Character letter;
    String words;
    @Nationalized String national;
    byte[] bytes;
    @Lob String essay;
    @Lob byte[] picture;
    DayOfWeek byOrdinal;

    @Enumerated(EnumType.STRING)
    Month byName;

    LocalDate onDay;
    LocalTime atTime;
    LocalDateTime wallClock;
    Instant moment;
    OffsetDateTime withOffset;
    ZonedDateTime withZone;
    Date legacyDate;
    Duration span;
    List<String> labels;
  }

  private static Sample full() {
    Sample s = new Sample();
    s.flag = true;
    s.tiny = Byte.MIN_VALUE;
    s.small = Short.MAX_VALUE;
    s.medium = -1;
    s.large = Long.MAX_VALUE;
    s.single = 0.1f;
    s.twice = 0.1;
    s.huge = BigInteger.TEN.pow(30);
    s.money = new BigDecimal("12345678901234567890.05");
    s.letter = 'é';
    s.words = "it's 𝄞";
    s.national = "ı";
    s.bytes = new byte[] {0, -1};
    s.essay = "long ".repeat(10_000);
    s.picture = new byte[50_000];
    s.byOrdinal = DayOfWeek.SUNDAY;
    s.byName = Month.MAY;
    s.onDay = LocalDate.of(2017, 7, 3);
    s.atTime = LocalTime.of(23, 59, 59);
    s.wallClock = WALL_CLOCK;
    s.moment = MOMENT;
    s.withOffset = MOMENT.atOffset(ZoneOffset.UTC);
    s.withZone = MOMENT.atZone(ZoneOffset.UTC);
    s.legacyDate = Timestamp.from(MOMENT);
    s.span = Duration.ofSeconds(90, 1);
    s.labels = new ArrayList<>(List.of("b", "a"));
    return s;
  }

  @AfterEach
  void restoreZone() {
    TimeZone.setDefault(original);
  }

  @ParameterizedTest
  @CsvSource({"UTC, UTC", "America/Los_Angeles, Asia/Kolkata"})
  void valuesReadTheSameInAnyZone(String writer, String reader) {
    Sample sample = full();
    TimeZone.setDefault(TimeZone.getTimeZone(writer));
    jpa.persist(sample);
    TimeZone.setDefault(TimeZone.getTimeZone(reader));

    assertThat(jpa.find(Sample.class, sample.id)).usingRecursiveComparison().isEqualTo(sample);
  }

  @Test
  void nullsStayNull() {
    Sample sample = new Sample();
    jpa.persist(sample);

    assertThat(jpa.find(Sample.class, sample.id)).hasAllNullFieldsOrPropertiesExcept("id");
  }

  @Test
  void literalsMatchBoundValuesInAnyZone() {
    TimeZone.setDefault(TimeZone.getTimeZone("Asia/Kolkata"));
    Sample sample = full();
    jpa.persist(sample);

    for (String field :
        List.of(
            "flag",
            "money",
            "words",
            "bytes",
            "onDay",
            "atTime",
            "wallClock",
            "moment",
            "withOffset",
            "legacyDate")) {
      jpa.run(
          em -> {
            CriteriaBuilder cb = em.getCriteriaBuilder();
            CriteriaQuery<UUID> query = cb.createQuery(UUID.class);
            Root<Sample> root = query.from(Sample.class);
            Object value = new DirectFieldAccessor(sample).getPropertyValue(field);
            query
                .select(root.get("id"))
                .where(
                    cb.equal(root.get("id"), cb.literal(sample.id)),
                    cb.equal(root.get(field), cb.literal(value)));
            assertThat(em.createQuery(query).getResultList()).as(field).containsExactly(sample.id);
          });
    }
  }

  @Test
  void timestampsKeepMilliseconds() {
    Sample sample = new Sample();
    sample.moment = MOMENT.plusNanos(400_000);
    jpa.persist(sample);

    assertThat(jpa.find(Sample.class, sample.id).moment).isEqualTo(MOMENT);
  }

  @Test
  void theSchemaValidates() {
    assertThatCode(jpa::validateSchema).doesNotThrowAnyException();
  }
}
