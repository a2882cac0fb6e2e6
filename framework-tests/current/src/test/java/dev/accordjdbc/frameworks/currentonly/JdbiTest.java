package dev.accordjdbc.frameworks.currentonly;

import static org.assertj.core.api.Assertions.assertThat;

import dev.accordjdbc.testkit.CassandraExtension;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.transaction.SerializableTransactionRunner;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class JdbiTest {
  @RegisterExtension static CassandraExtension db = CassandraExtension.accord();

  private static Jdbi jdbi;

  @BeforeAll
  static void connect() {
    Documents.create(db);
    String url = db.url();
    jdbi = Jdbi.create(url).setTransactionHandler(new SerializableTransactionRunner());
  }

  private static long insert(Handle handle, String title) {
    return handle
        .createUpdate("INSERT INTO doc (title, version) VALUES (:title, 0)")
        .bind("title", title)
        .executeAndReturnGeneratedKeys("id")
        .mapTo(Long.class)
        .one();
  }

  private static void append(Handle handle, long id, String text) {
    Map<String, Object> doc = handle.select("SELECT * FROM doc WHERE id = ?", id).mapToMap().one();
    handle
        .createUpdate(
            "UPDATE doc SET title = :title || :text, version = :version + 1 WHERE id = :id AND version = :version")
        .bindMap(doc)
        .bind("text", text)
        .execute();
  }

  @Test
  void createsChangesAndDeletesInBatches() {
    jdbi.useHandle(
        handle -> {
          long id = insert(handle, "a");
          append(handle, id, "b");
          assertThat(Documents.titles(db, id)).containsExactly("ab");

          assertThat(handle.prepareBatch("DELETE FROM doc WHERE id = ?").add(id).add(-1).execute())
              .containsExactly(1, 0);
          assertThat(Documents.titles(db, id)).isEmpty();
        });
  }

  @Test
  void rollsBackToASavepoint() {
    long[] ids =
        jdbi.inTransaction(
            handle -> {
              long kept = insert(handle, "kept");
              handle.savepoint("half");
              long undone = insert(handle, "undone");
              handle.rollbackToSavepoint("half");
              return new long[] {kept, undone};
            });

    assertThat(Documents.titles(db, ids)).containsExactly("kept");
  }

  @Test
  void itsOwnRunnerRetriesAStaleVersion() {
    long id = jdbi.withHandle(handle -> insert(handle, ""));
    AtomicInteger attempts = new AtomicInteger();

    jdbi.useTransaction(
        handle -> {
          append(handle, id, "mine");
          if (attempts.incrementAndGet() == 1) {
            Jdbi.create(db.url()).useHandle(rival -> append(rival, id, "theirs, "));
          }
        });

    assertThat(attempts).hasValue(2);
    assertThat(Documents.titles(db, id)).containsExactly("theirs, mine");
  }
}
