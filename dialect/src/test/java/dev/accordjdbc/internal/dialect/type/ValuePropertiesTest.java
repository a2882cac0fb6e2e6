package dev.accordjdbc.internal.dialect.type;

import static org.assertj.core.api.Assertions.assertThat;

import dev.accordjdbc.internal.dialect.DbException;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Laws that sorting, hashing, key lookups and text rely on. */
class ValuePropertiesTest {
  private final RandomValues random = new RandomValues(20_240_131);

  @Test
  void numbersOfAllKindsHaveOneTotalOrderThatTheirHashKeysAgreeWith() {
    List<Object> numbers =
        Stream.generate(random::number).limit(600).sorted(Values::compare).toList();
    for (int i = 0; i < numbers.size(); i++) {
      for (int j = i; j < numbers.size(); j++) {
        Object a = numbers.get(i);
        Object b = numbers.get(j);
        int order = Integer.signum(Values.compare(a, b));
        boolean lawful =
            order <= 0
                && order == -Integer.signum(Values.compare(b, a))
                && (order == 0) == Values.hashKey(a).equals(Values.hashKey(b));
        assertThat(lawful).as("%s and %s", a, b).isTrue();
      }
    }
  }

  @Test
  void exactlyFindsTheEqualNumberWheneverThereIsOne() {
    List<Object> numbers = Stream.generate(random::number).limit(300).toList();
    for (Object a : numbers) {
      for (Object b : numbers) {
        Object found = Conversions.exactly(a, Values.typeOf(b));
        boolean lawful =
            found == null
                ? Values.compare(a, b) != 0
                : Values.compare(a, found) == 0 && found.getClass() == b.getClass();
        assertThat(lawful).as("%s as %s gave %s", a, Values.typeOf(b), found).isTrue();
      }
    }
  }

  @Test
  void textReadsBackAsTheSameValue() {
    for (int i = 0; i < 10_000; i++) {
      DataType type = random.type(3);
      Object value = random.value(type);
      String text = ValueText.format(value, type);
      assertThat(ValueText.parse(text, type)).as("%s %s", type, text).isEqualTo(value);
    }
  }

  @Test
  void damagedTextIsReadOrRefusedByName() {
    Random damage = new Random(7);
    for (int i = 0; i < 10_000; i++) {
      DataType type = random.type(2);
      StringBuilder text =
          new StringBuilder(ValueText.format(random.value(type), type)).append(' ');
      text.setCharAt(damage.nextInt(text.length()), "9-e.,:'{}[( pT".charAt(damage.nextInt(14)));
      try {
        assertThat(ValueText.parse(text.toString(), type)).isInstanceOf(type.kind().valueClass());
      } catch (DbException e) {
        assertThat(e.failure().sqlState()).startsWith("22");
      }
    }
  }

  @Test
  void theServersOrderIsSqlsWhereItIsSaidToBe() {
    for (int i = 0; i < 20_000; i++) {
      DataType type = random.type(2);
      Object a = random.value(type);
      Object b = random.value(type);
      int order = Integer.signum(Values.order(type).compare(a, b));
      assertThat(Values.hashKey(a).equals(Values.hashKey(b)))
          .as("%s and %s", a, b)
          .isEqualTo(order == 0);
      if (ServerOrder.matchesSql(type)) {
        assertThat(Integer.signum(ServerOrder.of(type).compare(a, b)))
            .as("%s and %s", a, b)
            .isEqualTo(order);
      }
    }
  }
}
