package dev.accordjdbc.internal.jdbc.meta;

import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import dev.accordjdbc.internal.cluster.Call;
import dev.accordjdbc.internal.exec.Session;
import java.util.ArrayList;
import java.util.List;

/** Reads the few server listings that the catalog does not hold. */
final class ServerRows {
  private ServerRows() {}

  static List<Row> read(Session session, Call call, String cql) {
    SimpleStatement query =
        SimpleStatement.newInstance(cql)
            .setConsistencyLevel(ConsistencyLevel.ONE)
            .setIdempotent(true);
    List<Row> rows = new ArrayList<>();
    for (AsyncResultSet page = session.requests().read(query, call);
        ;
        page = call.await(page.fetchNextPage())) {
      page.currentPage().forEach(rows::add);
      if (!page.hasMorePages()) {
        return rows;
      }
    }
  }

  static String text(Row row, String column) {
    return requireNonNull(row.getString(column), column);
  }
}
