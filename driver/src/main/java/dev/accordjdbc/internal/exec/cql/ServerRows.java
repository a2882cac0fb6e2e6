package dev.accordjdbc.internal.exec.cql;

import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.datastax.oss.driver.api.core.cql.ColumnDefinition;
import com.datastax.oss.driver.api.core.cql.ColumnDefinitions;
import com.datastax.oss.driver.api.core.cql.Row;
import dev.accordjdbc.internal.cluster.Call;
import dev.accordjdbc.internal.cluster.Requests;
import dev.accordjdbc.internal.cluster.codec.Codec;
import dev.accordjdbc.internal.cluster.codec.Codecs;
import dev.accordjdbc.internal.dialect.data.RowCursor;
import dev.accordjdbc.internal.dialect.plan.ResultColumn;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.exec.Result;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a CQL result, fetched a page at a time. */
final class ServerRows implements RowCursor {
  private final Codec[] codecs;
  private final Call call;
  private AsyncResultSet page;
  private Iterator<Row> rows;

  private ServerRows(AsyncResultSet first, List<ResultColumn> columns, Call call) {
    codecs = columns.stream().map(column -> Codecs.of(column.type())).toArray(Codec[]::new);
    this.call = call;
    page = first;
    rows = first.currentPage().iterator();
  }

  static Result.Rows of(AsyncResultSet result, Call call) {
    return of(result, null, call);
  }

  static Result.Rows of(AsyncResultSet result, @Nullable Table table, Call call) {
    List<ResultColumn> columns = columns(result.getColumnDefinitions(), table);
    return new Result.Rows(columns, new ServerRows(result, columns, call));
  }

  /** A column that has the name and type of one of the table's is taken to be that column. */
  static List<ResultColumn> columns(ColumnDefinitions definitions, @Nullable Table table) {
    List<ResultColumn> columns = new ArrayList<>();
    for (ColumnDefinition definition : definitions) {
      String label = definition.getName().asInternal();
      DataType type = Codecs.typeOf(definition.getType());
      Column source = table == null ? null : table.column(label);
      columns.add(
          table != null && source != null && source.type().freeze().equals(type.freeze())
              ? new ResultColumn(
                  label,
                  source.type(),
                  source.role() != Column.Role.PARTITION_KEY,
                  table.name(),
                  source)
              : ResultColumn.computed(label, type));
    }
    return columns;
  }

  @Override
  public @Nullable Object @Nullable [] next() {
    while (!rows.hasNext()) {
      if (!page.hasMorePages()) {
        return null;
      }
      call.checkAlive();
      page = Requests.noteWarnings(call.await(page.fetchNextPage()), call);
      rows = page.currentPage().iterator();
    }
    Row row = rows.next();
    @Nullable Object[] values = new Object[codecs.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = codecs[i].decode(row.getBytesUnsafe(i));
    }
    return values;
  }
}
