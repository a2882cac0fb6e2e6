package dev.accordjdbc.internal.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.ddl.SequenceOptions;
import dev.accordjdbc.internal.dialect.schema.ColumnRules;
import dev.accordjdbc.internal.dialect.schema.Constraint;
import dev.accordjdbc.internal.dialect.schema.TableName;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecordFormatTest {
  private static final TableName TABLE = new TableName("k", "t");

  /** What clusters already hold. If this test fails, the format needs a new version. */
  private static final String VERSION_1 =
      """
      accord-jdbc/1 {"remarks":"r","columns":[{"name":"a","rules":{"sqlType":"NUMERIC","precision":9,\
      "scale":0,"notNull":true,"defaultSql":"1","identity":{"keyspace":"k","name":"t"},"generatedAlways":true,"hidden":true,"canonical":true},\
      "type":"int","remarks":"c"},{"name":"b","rules":{}}],"primaryKeyName":"p",\
      "checks":[{"name":"c","sql":"a > 0"}],"uniques":[{"name":"u","columns":["a"],"enforced":true}],\
      "foreignKeys":[{"name":"f","columns":["a"],"parent":{"keyspace":"k","name":"t"},\
      "parentColumns":["b"],"onDelete":"CASCADE","onUpdate":"NO_ACTION"}],"unchecked":["u"],\
      "indexes":[{"name":"i","columns":["a","b"]}],"referencedBy":[{"keyspace":"k","name":"t"}],\
      "view":{"sql":"select 1"},"sequence":{"start":1,"increment":2,"min":0,"max":9,"cycle":true,\
      "cache":3,"restarts":4,"first":5}}""";

  @Test
  void versionOneIsReadAndWrittenAsItAlwaysWas() {
    SqlRecord record =
        SqlRecord.plain("r")
            .with(
                draft -> {
                  draft.columns.add(
                      new SqlRecord.DeclaredColumn(
                          "a",
                          new ColumnRules("NUMERIC", 9, 0, true, "1", TABLE, true, true, true),
                          "int",
                          "c"));
                  draft.columns.add(
                      new SqlRecord.DeclaredColumn("b", ColumnRules.NONE, null, null));
                  draft.primaryKeyName = "p";
                  draft.constraints.add(new Constraint.Check("c", "a > 0"));
                  draft.constraints.add(new Constraint.Unique("u", List.of("a"), true));
                  draft.constraints.add(
                      new Constraint.ForeignKey(
                          "f",
                          List.of("a"),
                          TABLE,
                          List.of("b"),
                          Constraint.Action.CASCADE,
                          Constraint.Action.NO_ACTION,
                          false));
                  draft.unchecked.add("u");
                  draft.indexes.add(new SqlRecord.DeclaredIndex("i", List.of("a", "b")));
                  draft.referencedBy.add(TABLE);
                  draft.view = new SqlRecord.View("select 1", List.of());
                  draft.sequence = new SequenceOptions(1, 2, 0, 9, true, 3, 4, 5);
                });
    assertThat(RecordFormat.toComment(record)).isEqualTo(VERSION_1);
    assertThat(RecordFormat.fromComment(TABLE, VERSION_1)).isEqualTo(record);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "orders", "{\"columns\":[]}", "accord-jdbc/2 looks like a record"})
  void anyRemarkComesBack(String remarks) {
    SqlRecord record = SqlRecord.plain(remarks);
    assertThat(RecordFormat.fromComment(TABLE, RecordFormat.toComment(record))).isEqualTo(record);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "null",
        "{\"columns\":[",
        "{\"columns\":[null]}",
        "{\"columns\":[{\"name\":\"a\"}]}",
        "[]"
      })
  void aDamagedRecordIsRefused(String json) {
    assertThatThrownBy(() -> RecordFormat.fromComment(TABLE, "accord-jdbc/1 " + json))
        .isInstanceOf(DbException.class)
        .hasMessageContaining("k.t is damaged");
  }
}
