package dev.accordjdbc.conformance.types;

import static dev.accordjdbc.internal.dialect.type.Kind.LIST;
import static dev.accordjdbc.internal.dialect.type.Kind.SET;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.datastax.oss.driver.api.core.cql.Row;
import dev.accordjdbc.internal.cluster.codec.Codec;
import dev.accordjdbc.internal.cluster.codec.Codecs;
import dev.accordjdbc.internal.dialect.type.CqlTypes;
import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.dialect.type.ServerOrder;
import dev.accordjdbc.internal.dialect.type.ValueText;
import dev.accordjdbc.testkit.CassandraExtension;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The driver decides whether a commit applied by comparing as the server does. This holds it to
 * that.
 */
class ServerOrderTest {
  @RegisterExtension static CassandraExtension db = CassandraExtension.accord();

  private static final List<String> TYPES =
      Samples.TYPES.stream().filter(type -> !type.contains("duration")).toList();

  @BeforeAll
  static void createTable() {
    db.cql().execute(Samples.CREATE_TYPE.replace("attachment", db.keyspace() + ".attachment"));
    String sets =
        IntStream.range(0, TYPES.size())
            .mapToObj(i -> "c" + i + " set<" + typeOf(TYPES.get(i)).freeze() + ">")
            .collect(joining(", "));
    db.cql()
        .execute("CREATE TABLE " + db.keyspace() + ".sorted (id int PRIMARY KEY, " + sets + ")");
  }

  static List<String> types() {
    return TYPES;
  }

  @ParameterizedTest
  @MethodSource("types")
  void sortsAndMergesValuesAsTheServerDoes(String name) {
    DataType type = typeOf(name);
    Samples samples = new Samples(name.hashCode());
    List<Object> values =
        Stream.generate(() -> ValueText.parse(samples.text(name), type)).limit(80).toList();
    // A list has the encoding of a set, so the server gets the values unsorted.
    Codec codec = Codecs.of(DataType.of(LIST, type));
    String column = "c" + TYPES.indexOf(name);
    String table = db.keyspace() + ".sorted";
    db.cql()
        .execute("UPDATE " + table + " SET " + column + " = ? WHERE id = 1", codec.encode(values));
    String literal =
        values.stream()
            .map(value -> ValueText.literal(value, type))
            .collect(joining(", ", "{", "}"));
    db.cql().execute("UPDATE " + table + " SET " + column + " = " + literal + " WHERE id = 2");

    Set<Object> sorted = new TreeSet<>(ServerOrder.of(type));
    sorted.addAll(values);
    List<Row> stored =
        db.cql().execute("SELECT " + column + " FROM " + table + " WHERE id IN (1, 2)").all();
    assertThat(stored).hasSize(2);
    for (Row row : stored) {
      assertThat(Codecs.typeOf(row.getType(0)).kind()).isEqualTo(SET);
      assertThat(new ArrayList<Object>((List<?>) codec.decode(row.getBytesUnsafe(0))))
          .usingElementComparator(ServerOrder.of(type))
          .containsExactlyElementsOf(sorted);
    }
  }

  private static DataType typeOf(String name) {
    return CqlTypes.parse(
        name,
        udt ->
            DataType.userDefined(
                db.keyspace(),
                udt,
                List.of("FileId", "seen"),
                List.of(DataType.UUID, DataType.of(LIST, DataType.TIMESTAMP).freeze())));
  }
}
