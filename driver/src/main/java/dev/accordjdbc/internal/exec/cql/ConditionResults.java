package dev.accordjdbc.internal.exec.cql;

import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.cql.CqlStatement;
import dev.accordjdbc.internal.dialect.cql.CqlWrite;
import dev.accordjdbc.internal.dialect.cql.Inputs;
import dev.accordjdbc.internal.dialect.cql.Unapplied;
import dev.accordjdbc.internal.dialect.data.RowCursor;
import dev.accordjdbc.internal.dialect.plan.ResultColumn;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.exec.Result;
import dev.accordjdbc.internal.exec.Session;
import dev.accordjdbc.internal.options.Option;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the application learns of a write with IF, whether the server or the driver tested it. */
final class ConditionResults {
  private static final ResultColumn APPLIED =
      new ResultColumn("[applied]", DataType.BOOLEAN, false, null, null);

  private ConditionResults() {}

  /** For executeQuery: the row that the server would have returned. */
  static Result appliedRow(@Nullable Unapplied refusal) {
    List<ResultColumn> columns = new ArrayList<>(List.of(APPLIED));
    List<@Nullable Object> values = new ArrayList<>(List.of(refusal == null));
    if (refusal != null) {
      refusal
          .current()
          .forEach(
              (column, value) -> {
                columns.add(
                    new ResultColumn(
                        column.name(), column.type(), true, refusal.table().name(), column));
                values.add(value);
              });
    }
    return new Result.Rows(columns, RowCursor.of(Collections.singletonList(values.toArray())));
  }

  /** What the server's row with [applied] false says. */
  static Unapplied refusalIn(
      CqlStatement statement,
      List<ResultColumn> columns,
      @Nullable Object[] row,
      ServerRequest request) {
    Map<Column, @Nullable Object> current = new LinkedHashMap<>();
    for (int i = 1; i < row.length; i++) {
      Column source = columns.get(i).source();
      if (source != null) {
        current.put(source, row[i]);
      }
    }
    List<CqlWrite> conditional =
        statement.writes().stream().filter(CqlWrite::isConditional).toList();
    return new Unapplied(
        conditional.size() == 1 ? conditional.get(0) : null, request.firstTable(), current);
  }

  /** For a count: throws, unless the settings ask for 0. */
  static Result unapplied(Session session, Unapplied refusal, Inputs inputs) {
    DbException error = refusal.toError(inputs);
    if (error.failure() == Failure.STALE_VERSION
        && session.settings().get(Option.ON_STALE_VERSION) == Option.StaleVersion.COUNT) {
      return Result.Count.ZERO;
    }
    throw error;
  }
}
