package dev.accordjdbc.internal.exec.cql;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.cql.BufferedCql;
import dev.accordjdbc.internal.dialect.cql.CqlStatement;
import dev.accordjdbc.internal.dialect.cql.CqlWrite;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.engine.Traps;
import dev.accordjdbc.internal.exec.Session;
import dev.accordjdbc.internal.exec.constraint.Constraints;

/** Refuses the CQL writes that the server would lose, or that would go around a constraint. */
final class ServerWrites {
  private ServerWrites() {}

  static void check(Session session, CqlStatement statement, ServerRequest request) {

    for (CqlWrite write : statement.writes()) {
      Table table = request.table(write.table());
      if (request.decides()) {
        Traps.checkTransactional(table);
      }
      if (table.storage().isAccord() || table.storage().migrating()) {
        checkOnAccord(statement, request, table);
      }
      if (Constraints.anyOn(session, table)) {
        throw Failure.NOT_SUPPORTED.because(
            "This CQL would go to the server as it is, around the UNIQUE and FOREIGN KEY constraints of "
                + table
                + ". Write the statement in SQL.");
      }
    }
  }

  private static void checkOnAccord(CqlStatement statement, ServerRequest request, Table table) {
    if (statement.uses(CqlWrite.Modifier.TIMESTAMP)) {
      throw Failure.NOT_SUPPORTED.because(
          table
              + " is an Accord table, where a write with a timestamp in the past is lost and one in the future blocks its key. Leave out USING TIMESTAMP.");
    }
    if (statement.isConditional()
        && (table.hasStatics() || statement.writes().size() > 1)
        && !statement.uses(CqlWrite.Modifier.TTL)) {
      throw Failure.NOT_SUPPORTED.because(
          table
              + " is an Accord table, where Cassandra can ignore a condition beside a static column or in a batch, and the driver cannot test it for "
              + BufferedCql.obstacle(statement, request::table)
              + ". Use plain or bound values, and name rows by their whole keys.");
    }
    if (statement.uses(CqlWrite.Modifier.TTL) && statement.isConditional()) {
      throw Failure.NOT_SUPPORTED.because(
          table
              + " is an Accord table, where Cassandra loses a conditional write that has a TTL. Leave out IF or USING TTL, or use a table with transactional_mode = 'off'.");
    }
  }
}
