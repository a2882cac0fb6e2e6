package dev.accordjdbc.internal.exec.cql;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.datastax.oss.driver.api.core.cql.Statement;
import dev.accordjdbc.internal.cluster.Call;
import dev.accordjdbc.internal.cluster.Levels;
import dev.accordjdbc.internal.cluster.Requests;
import dev.accordjdbc.internal.cluster.codec.Codec;
import dev.accordjdbc.internal.cluster.codec.Codecs;
import dev.accordjdbc.internal.dialect.cql.BufferedCql;
import dev.accordjdbc.internal.dialect.cql.CqlStatement;
import dev.accordjdbc.internal.dialect.cql.TableReference;
import dev.accordjdbc.internal.dialect.plan.Parameter;
import dev.accordjdbc.internal.dialect.plan.ResultColumn;
import dev.accordjdbc.internal.dialect.schema.Storage;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.type.Conversions;
import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.exec.Invocation;
import dev.accordjdbc.internal.exec.Result;
import dev.accordjdbc.internal.exec.Session;
import dev.accordjdbc.internal.options.Option;
import dev.accordjdbc.internal.options.Settings;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A CQL statement as it goes to the server. One with markers is prepared. */
final class ServerRequest {
  /** One more turns paging off, and then IN on an Accord table can lose rows. */
  private static final int LARGEST_PAGE = Integer.MAX_VALUE - 1;

  /** A prepared statement, with the type and codec of each marker. */
  private record Form(PreparedStatement prepared, List<DataType> types, List<Codec> codecs) {}

  private final CqlStatement statement;
  private final Map<TableReference, Table> tables;
  private final Table first;
  private final String cql;

  private final boolean accord;
  private final List<Integer> parameterOfMarker;
  private volatile @Nullable BufferedCql buffered;
  private volatile @Nullable Form form;

  ServerRequest(CqlStatement statement, Map<TableReference, Table> tables) {
    this.statement = statement;
    first = tables.values().iterator().next();
    this.tables = tables;
    cql = statement.render(this::table);

    accord = tables.values().stream().anyMatch(table -> table.storage().isAccord());
    parameterOfMarker = statement.markers().parametersInOrder();
  }

  private static String shapeOf(DataType type) {
    return type
        + type.fieldNames().toString()
        + type.arguments().stream().map(ServerRequest::shapeOf).toList();
  }

  String cql() {
    return cql;
  }

  Map<TableReference, Table> tables() {
    return tables;
  }

  Table table(TableReference reference) {
    return requireNonNull(tables.get(reference));
  }

  Table firstTable() {
    return first;
  }

  /** The same writes as a transaction makes them. */
  BufferedCql buffered() {
    BufferedCql known = buffered;
    if (known == null) {
      known = new BufferedCql(statement, this::table);
      buffered = known;
    }
    return known;
  }

  /** Whether the server runs it as a transaction: it has a condition, or is a block. */
  boolean decides() {
    return statement.isConditional() || statement.sort() == CqlStatement.Sort.BLOCK;
  }

  boolean usesAccord() {
    return accord;
  }

  List<Parameter> parameters(Session session) {
    Map<Integer, DataType> types = new HashMap<>();
    if (!parameterOfMarker.isEmpty()) {
      List<DataType> ofMarkers = prepare(session, Call.unlimited()).types();
      for (int i = 0; i < ofMarkers.size(); i++) {
        types.putIfAbsent(parameterOfMarker.get(i), ofMarkers.get(i));
      }
    }
    return statement.markers().describe(types);
  }

  List<ResultColumn> columns(Session session) {
    return ServerRows.columns(
        prepare(session, Call.unlimited()).prepared().getResultSetDefinitions(), first);
  }

  Result.Rows send(Session session, Invocation invocation) {
    Statement<?> request = toSend(session, invocation);
    Call call = invocation.call();
    AsyncResultSet result =
        statement.writes().isEmpty()
            ? session.requests().read(request, call)
            : session.requests().write(request, call);
    return ServerRows.of(result, first, call);
  }

  Statement<?> toSend(Session session, Invocation invocation) {
    Settings settings = session.settings();

    return bind(session, invocation)
        .setConsistencyLevel(
            decides() ? Levels.atLeastQuorum(settings, accord) : Levels.forTable(settings, accord))
        .setSerialConsistencyLevel(
            accord ? ConsistencyLevel.SERIAL : settings.get(Option.SERIAL_CONSISTENCY))
        .setNode(session.requests().coordinator(accord && !bypassesAccord()))
        .setPageSize(Math.min(invocation.pageSize(settings), LARGEST_PAGE));
  }

  private boolean bypassesAccord() {
    return statement.sort() == CqlStatement.Sort.QUERY
        && first.storage().mode() != Storage.Mode.FULL;
  }

  private Statement<?> bind(Session session, Invocation invocation) {
    if (parameterOfMarker.isEmpty()) {
      return SimpleStatement.newInstance(cql);
    }
    Form known = prepare(session, invocation.call());
    List<@Nullable ByteBuffer> values = new ArrayList<>();
    for (int i = 0; i < parameterOfMarker.size(); i++) {
      Object argument = invocation.arguments()[parameterOfMarker.get(i)];
      values.add(
          known.codecs().get(i).encode(Conversions.lossless(argument, known.types().get(i))));
    }
    return Requests.bind(known.prepared(), values).build();
  }

  private Form prepare(Session session, Call call) {
    Form known = form;
    if (known == null) {
      // The Java driver keeps a marker's type by the text, also after the table was made anew.
      String shape =
          tables.values().stream()
              .flatMap(table -> table.columns().stream())
              .map(column -> column.name() + shapeOf(column.type()))
              .collect(joining());
      PreparedStatement prepared =
          session
              .requests()
              .prepare(cql + " /* " + Integer.toHexString(shape.hashCode()) + " */", call);
      List<DataType> types = new ArrayList<>();
      prepared
          .getVariableDefinitions()
          .forEach(marker -> types.add(Codecs.typeOf(marker.getType())));
      known = new Form(prepared, types, types.stream().map(Codecs::of).toList());
      form = known;
    }
    return known;
  }
}
