package dev.accordjdbc.internal.catalog;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.schema.ColumnRules;
import dev.accordjdbc.internal.dialect.schema.TableName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes a table's SQL record as its comment, and reads it back. */
public final class RecordFormat {
  private static final String FAMILY = "accord-jdbc/";
  private static final String PREFIX = FAMILY + "1 ";

  private RecordFormat() {}

  public static String toComment(SqlRecord record) {
    if (record.isPlain() && !record.remarks().startsWith(FAMILY)) {
      return record.remarks();
    }
    try {
      return PREFIX + Json.MAPPER.writeValueAsString(record);
    } catch (JsonProcessingException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Refuses a record that it cannot read, since ignoring it would ignore the table's rules. */
  public static SqlRecord fromComment(TableName table, String comment) {
    if (!comment.startsWith(FAMILY)) {
      return SqlRecord.plain(comment);
    }
    if (!comment.startsWith(PREFIX)) {
      throw Failure.NOT_SUPPORTED.because(
          "The SQL record of "
              + table
              + " has a newer format than this driver reads. Upgrade accord-jdbc.");
    }
    try {
      SqlRecord record = Json.MAPPER.readValue(comment.substring(PREFIX.length()), SqlRecord.class);
      if (record == null) {
        throw damaged(table, null);
      }
      return record;
    } catch (JsonProcessingException e) {
      throw damaged(table, e);
    }
  }

  /** The view that a comment defines, if any. One unreadable record must not stop all DDL. */
  static SqlRecord.@Nullable View viewIn(TableName table, String comment) {
    try {
      return comment.contains("\"view\"") ? fromComment(table, comment).view() : null;
    } catch (DbException e) {
      return null;
    }
  }

  private static DbException damaged(TableName table, @Nullable Throwable cause) {
    return Failure.NOT_SUPPORTED.because(
        "The SQL record in the comment of "
            + table
            + " is damaged. Restore the comment with cqlsh, or clear it there to give up the table's SQL rules.",
        cause);
  }

  /** Loaded on first use, so that clusters without SQL records never pay for it. */
  private static final class Json {
    static final ObjectMapper MAPPER = mapper();

    private static ObjectMapper mapper() {
      ObjectMapper mapper =
          new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);
      mapper.setDefaultPropertyInclusion(Include.NON_EMPTY);
      mapper
          .configOverride(boolean.class)
          .setIncludeAsProperty(JsonInclude.Value.construct(Include.NON_DEFAULT, null));
      mapper
          .configOverride(List.class)
          .setSetterInfo(JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY, Nulls.FAIL));
      mapper
          .configOverride(ColumnRules.class)
          .setSetterInfo(JsonSetter.Value.forValueNulls(Nulls.FAIL));
      return mapper;
    }
  }
}
