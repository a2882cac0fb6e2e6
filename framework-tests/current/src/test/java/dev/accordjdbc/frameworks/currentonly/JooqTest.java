package dev.accordjdbc.frameworks.currentonly;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.jooq.impl.DSL.count;
import static org.jooq.impl.DSL.name;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.accordjdbc.testkit.CassandraExtension;
import java.util.List;
import java.util.Map;
import javax.sql.DataSource;
import org.jooq.DSLContext;
import org.jooq.SQLDialect;
import org.jooq.TableField;
import org.jooq.UniqueKey;
import org.jooq.conf.Settings;
import org.jooq.exception.DataAccessException;
import org.jooq.exception.DataChangedException;
import org.jooq.impl.DSL;
import org.jooq.impl.Internal;
import org.jooq.impl.SQLDataType;
import org.jooq.impl.TableImpl;
import org.jooq.impl.UpdatableRecordImpl;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

class JooqTest {
  @RegisterExtension static CassandraExtension db = CassandraExtension.accord();

  private static final DocTable DOC = new DocTable();
  private static DSLContext sql;

  /** As jOOQ's generator writes a table. */
  static final class DocTable extends TableImpl<DocRecord> {
    final TableField<DocRecord, Long> id =
        createField(name("id"), SQLDataType.BIGINT.identity(true));
    final TableField<DocRecord, String> title = createField(name("title"), SQLDataType.VARCHAR(50));
    final TableField<DocRecord, Integer> version =
        createField(name("version"), SQLDataType.INTEGER);

    DocTable() {
      super(name("doc"));
    }

    @Override
    public Class<DocRecord> getRecordType() {
      return DocRecord.class;
    }

    @Override
    public UniqueKey<DocRecord> getPrimaryKey() {
      return Internal.createUniqueKey(this, id);
    }

    @Override
    public TableField<DocRecord, Integer> getRecordVersion() {
      return version;
    }
  }

  public static final class DocRecord extends UpdatableRecordImpl<DocRecord> {
    public DocRecord() {
      super(DOC);
    }
  }

  @BeforeAll
  static void connect() {
    Documents.create(db);
    DataSource dataSource = new DriverManagerDataSource(db.url("onStaleVersion=count"));
    sql =
        DSL.using(
            dataSource, SQLDialect.POSTGRES, new Settings().withExecuteWithOptimisticLocking(true));
  }

  private static void insert(DSLContext context, long id, String title) {
    context.insertInto(DOC, DOC.id, DOC.title, DOC.version).values(id, title, 1).execute();
  }

  @Test
  void recordsAreStoredRefreshedAndDeleted() {
    DocRecord doc = sql.newRecord(DOC).with(DOC.title, "draft");
    doc.store();
    doc.with(DOC.title, "final").store();
    doc.refresh();

    assertThat(doc.get(DOC.version)).isEqualTo(2);
    assertThat(Documents.titles(db, doc.get(DOC.id))).containsExactly("final");
    assertThat(doc.delete()).isEqualTo(1);
    assertThat(sql.fetchExists(DOC, DOC.id.eq(doc.get(DOC.id)))).isFalse();
  }

  @Test
  void batchesCountAndQueriesGroupAndPage() {
    sql.batch(sql.insertInto(DOC, DOC.id, DOC.title, DOC.version).values((Long) null, null, null))
        .bind(-10L, "b-one", 1)
        .bind(-11L, "b-two", 1)
        .bind(-12L, "b-two", 1)
        .execute();

    assertThat(
            sql.batch(
                    sql.deleteFrom(DOC).where(DOC.id.eq(-13L)),
                    sql.update(DOC).set(DOC.version, 2).where(DOC.id.eq(-10L)))
                .execute())
        .containsExactly(0, 1);
    assertThat(
            sql.select(DOC.title, count())
                .from(DOC)
                .where(DOC.title.startsWith("b-"))
                .groupBy(DOC.title)
                .orderBy(DOC.title)
                .limit(1)
                .offset(1)
                .fetchMap(DOC.title, count()))
        .isEqualTo(Map.of("b-two", 2));
  }

  @Test
  void upserts() {
    for (String title : List.of("first", "second")) {
      sql.insertInto(DOC, DOC.id, DOC.title, DOC.version)
          .values(-20L, title, 1)
          .onDuplicateKeyUpdate()
          .set(DOC.title, title)
          .execute();
    }

    assertThat(Documents.titles(db, -20)).containsExactly("second");
  }

  @Test
  void nestedTransactionsRollBackAlone() {
    sql.transaction(
        outer -> {
          insert(outer.dsl(), -30, "kept");
          assertThrows(
              DataAccessException.class,
              () ->
                  outer
                      .dsl()
                      .transaction(
                          inner -> {
                            insert(inner.dsl(), -31, "undone");
                            insert(inner.dsl(), -30, "duplicate");
                          }));
        });

    assertThat(Documents.titles(db, -30, -31)).containsExactly("kept");
  }

  @Test
  void aStaleRecordFailsAtTheStatementOrAtCommit() {
    insert(sql, -40, "old");
    DocRecord stale = sql.fetchSingle(DOC, DOC.id.eq(-40L));
    retitle(sql, "newer");

    assertThrows(DataChangedException.class, () -> stale.with(DOC.title, "lost").store());
    assertThatThrownBy(
            () ->
                sql.transaction(
                    tx -> {
                      retitle(tx.dsl(), "lost");
                      retitle(sql, "newest");
                    }))
        .isInstanceOfSatisfying(
            DataAccessException.class, e -> assertThat(e.sqlState()).isEqualTo("40001"));
    assertThat(Documents.titles(db, -40)).containsExactly("newest");
  }

  private static void retitle(DSLContext context, String title) {
    context.fetchSingle(DOC, DOC.id.eq(-40L)).with(DOC.title, title).store();
  }
}
