package dev.accordjdbc.examples;

import java.sql.SQLException;
import java.util.UUID;
import javax.sql.DataSource;

/** An edit with a version check, and a forced overwrite that still advances the version. */
public record Documents(DataSource pool) {
  /** A document as an editor loaded it. */
  public record Document(UUID id, String body, long version) {}

  public void createTable() throws SQLException {
    Jdbc.update(
        pool, "CREATE TABLE documents (id uuid PRIMARY KEY, body text, version bigint NOT NULL)");
  }

  public UUID create(String body) throws SQLException {
    UUID id = UUID.randomUUID();
    Jdbc.update(pool, "INSERT INTO documents (id, body, version) VALUES (?, ?, 1)", id, body);
    return id;
  }

  public Document load(UUID id) throws SQLException {
    String sql = "SELECT body, version FROM documents WHERE id = ?";
    return Jdbc.one(pool, sql, row -> new Document(id, row.getString(1), row.getLong(2)), id);
  }

  /**
   * Saves an edit.
   *
   * @throws OptimisticLockException if the document was saved since it was loaded
   */
  public void save(Document loaded, String body) throws SQLException {
    String sql =
        "UPDATE documents SET body = ?, version = version + 1 WHERE id = ? AND version = ?";
    Jdbc.update(pool, sql, body, loaded.id(), loaded.version());
  }

  /** Replaces whatever is there. Editors who hold the old version find out when they save. */
  public void overwrite(UUID id, String body) throws SQLException {
    Jdbc.update(
        pool, "UPDATE documents SET body = ?, version = version + 1 WHERE id = ?", body, id);
  }
}
