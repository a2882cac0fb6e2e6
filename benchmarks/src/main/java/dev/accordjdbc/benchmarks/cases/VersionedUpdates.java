package dev.accordjdbc.benchmarks.cases;

import com.datastax.oss.driver.api.core.CqlSession;
import dev.accordjdbc.benchmarks.harness.Contender;
import dev.accordjdbc.benchmarks.harness.Stage;
import dev.accordjdbc.benchmarks.harness.Trial;
import java.sql.Connection;
import java.util.List;

/** One UPDATE that checks and advances a version, beside the same as a hand-written LWT. */
final class VersionedUpdates {
  private VersionedUpdates() {}

  static Trial trial(Stage stage, double target) throws Exception {
    int threads = stage.arguments().threads();
    Documents documents = new Documents(stage);
    List<Contender> contenders =
        stage.driver(
            threads,
            pool ->
                documents.edits(
                    (id, version, body) -> {
                      try (Connection connection = pool.getConnection()) {
                        Documents.update(connection, id, version, body);
                      }
                    }));
    CqlSession session = stage.handWritten();
    var update =
        session.prepare("UPDATE documents SET body = ?, version = ? WHERE id = ? IF version = ?");
    Documents.Edit edit =
        (id, version, body) ->
            Trial.expect(
                true,
                session.execute(update.bind(body, version + 1, id, version)).wasApplied(),
                "[applied]");
    contenders.add(
        new Contender("hand-written LWT", threads, documents.edits(edit)).withTarget(target));
    return new Trial(contenders, documents::check);
  }
}
