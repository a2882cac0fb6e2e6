package dev.accordjdbc.benchmarks.cases;

import dev.accordjdbc.Transactions;
import dev.accordjdbc.benchmarks.harness.Contender;
import dev.accordjdbc.benchmarks.harness.Stage;
import dev.accordjdbc.benchmarks.harness.Trial;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Id;
import jakarta.persistence.PersistenceConfiguration;
import jakarta.persistence.Table;
import jakarta.persistence.Version;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import javax.sql.DataSource;

/** What Hibernate costs on top of the same statements in plain JDBC. */
final class Jpa {
  private Jpa() {}

  /** A row of {@link Documents}. */
  @Entity
  @Table(name = "documents")
  static class Document {
    @Id int id;
    String body = "";
    @Version int version;
  }

  static Trial trial(Stage stage) {
    int threads = stage.arguments().threads();
    Documents documents = new Documents(stage);
    DataSource pool = stage.pool(stage.url(""), threads);
    EntityManagerFactory factory =
        stage.own(
            new PersistenceConfiguration("benchmark")
                .managedClass(Document.class)
                .property("jakarta.persistence.nonJtaDataSource", pool)
                .createEntityManagerFactory());
    Documents.Edit jpa =
        (id, version, body) ->
            factory.runInTransaction(manager -> manager.find(Document.class, id).body = body);
    return new Trial(
        List.of(
            new Contender("accord-jdbc under JPA", threads, documents.edits(jpa)),
            new Contender(
                    "plain JDBC",
                    threads,
                    documents.edits((id, version, body) -> findAndChange(pool, id, body)))
                .withTarget(0.8)),
        documents::check);
  }

  private static void findAndChange(DataSource pool, int id, String body) throws SQLException {
    Transactions.on(pool)
        .run(
            connection -> {
              try (PreparedStatement select =
                  connection.prepareStatement(
                      "SELECT id, body, version FROM documents WHERE id = ?")) {
                select.setInt(1, id);
                try (ResultSet row = select.executeQuery()) {
                  Trial.expect(true, row.next(), "Whether the document exists");
                  Documents.update(connection, id, row.getInt(3), body);
                }
              }
            });
  }
}
