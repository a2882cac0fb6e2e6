package dev.accordjdbc.internal.engine.commit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.accordjdbc.internal.dialect.data.Adjustment;
import dev.accordjdbc.internal.dialect.data.Bound;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.ColumnRules;
import dev.accordjdbc.internal.dialect.schema.Storage;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.schema.TableName;
import dev.accordjdbc.internal.dialect.type.DataType;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AdditionTest {
  private static final Column COLUMN =
      new Column("n", 1, DataType.TINYINT, Column.Role.REGULAR, false, ColumnRules.NONE);
  private static final Target ROW = Target.of(table(), List.of(ByteBuffer.allocate(1)));

  private static Table table() {
    Column key =
        new Column("id", 0, DataType.TINYINT, Column.Role.PARTITION_KEY, false, ColumnRules.NONE);
    return new Table(
        new Table.Definition(
            new TableName("k", "t"),
            new UUID(0, 0),
            Table.Sort.TABLE,
            List.of(key, COLUMN),
            List.of("id"),
            Storage.PLAIN,
            List.of(),
            List.of(),
            "",
            null));
  }

  @Test
  void aMergedAdditionAppliesExactlyWhenItsPartsWouldInTurn() {
    Random random = new Random(7);
    int merged = 0;
    for (int round = 0; round < 2_000; round++) {
      List<Adjustment> parts =
          Stream.generate(() -> adjustment(random)).limit(1 + random.nextInt(3)).toList();
      Addition sum = Addition.of(ROW, parts.get(0));
      for (Adjustment part : parts.subList(1, parts.size())) {
        Addition next = Addition.of(ROW, part);
        sum = sum == null || next == null ? null : sum.then(next);
      }
      if (sum == null) {
        continue;
      }
      merged++;
      assertThat(sum.guard().holds(new ByteBuffer[2])).isFalse();
      for (int start = Byte.MIN_VALUE; start <= Byte.MAX_VALUE; start++) {
        Integer expected = inTurn(start, parts);
        boolean holds =
            sum.guard().holds(new ByteBuffer[] {null, ByteBuffer.wrap(new byte[] {(byte) start})});
        assertThat(holds ? Integer.valueOf(start + sum.delta().get(0)) : null).isEqualTo(expected);
      }
    }
    assertThat(merged).isGreaterThan(1_000);
  }

  private static Integer inTurn(int start, List<Adjustment> parts) {
    int value = start;
    for (Adjustment part : parts) {
      if (!admits(part.lower(), value, 1) || !admits(part.upper(), value, -1)) {
        return null;
      }
      value += (Byte) part.delta();
      if (value != (byte) value) {
        return null;
      }
    }
    return value;
  }

  private static boolean admits(Bound bound, int value, int sign) {
    return bound == null || (value - (Byte) bound.value()) * sign >= (bound.inclusive() ? 0 : 1);
  }

  private static Adjustment adjustment(Random random) {
    return new Adjustment(
        COLUMN, (byte) (random.nextInt(161) - 80), bound(random, -128), bound(random, -32));
  }

  private static Bound bound(Random random, int least) {
    return random.nextBoolean()
        ? null
        : new Bound((byte) (least + random.nextInt(160)), random.nextBoolean());
  }
}
