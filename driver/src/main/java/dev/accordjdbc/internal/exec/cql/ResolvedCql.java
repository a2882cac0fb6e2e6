package dev.accordjdbc.internal.exec.cql;

import dev.accordjdbc.internal.catalog.ClusterCatalog;
import dev.accordjdbc.internal.dialect.cql.CqlStatement;
import dev.accordjdbc.internal.dialect.cql.TableReference;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.exec.Session;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A CQL statement, and the request that it is for the present definitions of its tables. */
final class ResolvedCql {
  private final CqlStatement statement;
  private volatile @Nullable ServerRequest request;

  ResolvedCql(CqlStatement statement) {
    this.statement = statement;
  }

  ServerRequest in(Session session) {
    return in(session.catalog(), session.keyspace());
  }

  ServerRequest in(ClusterCatalog catalog, @Nullable String keyspace) {
    Map<TableReference, Table> tables = new LinkedHashMap<>();
    for (TableReference reference : statement.tables()) {
      tables.put(reference, statement.resolve(reference, catalog, keyspace));
    }
    ServerRequest known = request;
    if (known == null || !known.tables().equals(tables)) {
      known = new ServerRequest(statement, tables);
      request = known;
    }
    return known;
  }
}
