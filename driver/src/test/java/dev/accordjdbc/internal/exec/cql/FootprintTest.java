package dev.accordjdbc.internal.exec.cql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.ColumnRules;
import dev.accordjdbc.internal.dialect.schema.Storage;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.schema.TableName;
import dev.accordjdbc.internal.dialect.type.DataType;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class FootprintTest {
  /** A new instance each time, as the catalog gives after another client's schema change. */
  private static PlainWrite.Place place(Object... key) {
    List<Column> columns =
        List.of(
            new Column("p", 0, DataType.INT, Column.Role.PARTITION_KEY, false, ColumnRules.NONE),
            new Column("c", 1, DataType.INT, Column.Role.CLUSTERING, false, ColumnRules.NONE));
    Table table =
        new Table(
            new Table.Definition(
                new TableName("shop", "t"),
                new UUID(0, 0),
                Table.Sort.TABLE,
                columns,
                List.of("p", "c"),
                Storage.PLAIN,
                List.of(),
                List.of(),
                "",
                null));
    return new PlainWrite.Place(table, List.of(key));
  }

  private static boolean apart(PlainWrite.Place first, PlainWrite.Place second) {
    Footprint footprint = new Footprint();
    return footprint.add(first) && footprint.add(second);
  }

  @Test
  void writesMeetWhateverBecameOfTheirTableBetweenThem() {
    List<PlainWrite.Place> nested = List.of(place(), place(1), place(1, 1));
    for (PlainWrite.Place first : nested) {
      for (PlainWrite.Place other : nested) {
        PlainWrite.Place second = place(other.key().toArray());
        assertThat(apart(first, second)).as("%s, then %s", first, second).isFalse();
      }
    }
  }

  @Test
  void otherRowsAndPartitionsAreApart() {
    assertThat(apart(place(1, 1), place(1, 2))).isTrue();
    assertThat(apart(place(1), place(2, 1))).isTrue();
  }
}
