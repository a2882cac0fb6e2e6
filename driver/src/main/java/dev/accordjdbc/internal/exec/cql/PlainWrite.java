package dev.accordjdbc.internal.exec.cql;

import com.datastax.oss.driver.api.core.cql.Statement;
import dev.accordjdbc.internal.dialect.schema.Table;
import java.util.List;

/**
 * An unconditional CQL write or batch that has been checked and bound, and can leave with others.
 *
 * @param adds whether it only adds to counters, which other additions may overtake
 * @param shares whether it may travel in one request with other writes of its table
 */
record PlainWrite(
    Statement<?> request, long count, List<Place> places, boolean adds, boolean shares) {
  /** A table, and as many leading columns of a key as the driver can tell. */
  record Place(Table table, List<Object> key) {}
}
