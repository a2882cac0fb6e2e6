package dev.accordjdbc.internal.exec.cql;

import dev.accordjdbc.internal.dialect.data.RowCursor;
import dev.accordjdbc.internal.dialect.plan.ResultColumn;
import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.exec.Command;
import dev.accordjdbc.internal.exec.Invocation;
import dev.accordjdbc.internal.exec.Result;
import dev.accordjdbc.internal.exec.Session;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A query that the driver answers by itself, with one column of text. */
record TextQuery(String label, Function<Session, List<? extends @Nullable String>> lines)
    implements Command {
  @Override
  public List<ResultColumn> columns(Session session) {
    return List.of(ResultColumn.computed(label, DataType.TEXT));
  }

  @Override
  public Result execute(Session session, Invocation invocation) {
    invocation.requireRowsWanted();
    List<@Nullable Object[]> rows = new ArrayList<>();
    lines.apply(session).forEach(line -> rows.add(new @Nullable Object[] {line}));
    return new Result.Rows(columns(session), RowCursor.of(rows));
  }
}
