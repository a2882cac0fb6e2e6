package dev.accordjdbc.conformance.cql;

import static dev.accordjdbc.conformance.Sql.execute;
import static org.assertj.core.api.Assertions.assertThat;

import dev.accordjdbc.testkit.CassandraExtension;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Damaged statements fail with an SQLException that the driver meant, and never with a crash. */
class TextFuzzTest {
  @RegisterExtension static CassandraExtension db = CassandraExtension.accord();

  private static final List<String> SAMPLES =
      List.of(
          "select json k , m [ 'a' ] , u . x from f where k in ( 1 , ? ) and s contains 1 limit 1 allow filtering",
          "select { fn convert ( k , SQL_BIGINT ) } from f where at < { ts '2024-01-31 10:00:00' } { limit 1 }",
          "select ttl ( at ) from f where k = :k",
          "select * from f where m [ ? ] = 1 and m contains key 'a' and p = ( 1 , 2 ) allow filtering",
          "insert into f ( k , m , u , p , at ) values ( 1 , { 'a' : ? } , { x : -1 } , ( 1 , null ) , toTimestamp ( now ( ) ) )",
          "insert into f ( k , l ) values ( ? , [ 1 , 2 ] ) if not exists",
          "update f set l = [ 1 ] + l , m [ 'a' ] = 2 , u . x = ? where k = 1 if m [ 'a' ] in ( 1 , null ) and s contains 1",
          "update f using ttl 5 and timestamp ? set s -= { 1 } where k in ( 1 , 2 )",
          "update f set s = s + { 1 } , l = l - ? where k = 1",
          "delete l [ 0 ] , u . x from f where k = 1 if exists",
          "begin batch update f set at = 0 where k = 1 ; delete from f where k = 2 ; apply batch",
          "savepoint a ; rollback to savepoint a ; release a",
          "explain update f set s = { 1 } where k = 1");
  private static final List<String> NOISE =
      List.of(
          "'",
          "\"",
          "$$",
          "/*",
          "--",
          "\\",
          "\0",
          "\uD83D",
          "é",
          "1e999",
          "0x",
          "1h",
          "P1D",
          "::",
          ":",
          "{ }",
          "( )",
          "[ ]",
          "null",
          "nan",
          "99999999999999999999");

  @Test
  void damagedStatementsFailCleanly() throws SQLException {
    Random random = new Random(Long.getLong("seed", 1));
    List<String> words =
        Stream.concat(
                NOISE.stream(),
                SAMPLES.stream().flatMap(sample -> Arrays.stream(sample.split(" ", -1))))
            .toList();
    Map<String, String> crashes = new TreeMap<>();
    int succeeded = 0;
    try (Connection connection = db.connect()) {
      execute(
          connection,
          "create type one (x int)",
          "create table f (k int primary key, at timestamp, l list<int>, s set<int>, m map<text, int>, u one, p tuple<int, int>)");
      connection.setAutoCommit(false);
      for (int i = 0; i < Integer.getInteger("rounds", 3_000); i++) {
        String text = damage(SAMPLES.get(random.nextInt(SAMPLES.size())), words, random);
        try {
          run(connection, text);
          succeeded++;
        } catch (SQLException e) {
          if (e.getSQLState().matches("58.*|XX.*")) {
            crashes.putIfAbsent(String.valueOf(e.getCause()), text);
          }
        } catch (RuntimeException e) {
          crashes.putIfAbsent(e.toString(), text);
        }
        connection.rollback();
      }
    }
    assertThat(crashes).isEmpty();
    assertThat(succeeded).isPositive();
  }

  private static String damage(String sample, List<String> words, Random random) {
    List<String> tokens = new ArrayList<>(List.of(sample.split(" ", -1)));
    for (int changes = 1 + random.nextInt(2); changes > 0 && !tokens.isEmpty(); changes--) {
      int at = random.nextInt(tokens.size());
      String word = words.get(random.nextInt(words.size()));
      switch (random.nextInt(8)) {
        case 0 -> tokens.subList(at, tokens.size()).clear();
        case 1, 2 -> tokens.remove(at);
        case 3 -> tokens.add(at, word);
        default -> tokens.set(at, word);
      }
    }
    return String.join(" ", tokens);
  }

  private static void run(Connection connection, String text) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(text)) {
      long markers = text.chars().filter(c -> c == '?').count() + (text.contains(":k") ? 1 : 0);
      for (int i = 1; i <= markers; i++) {
        statement.setInt(i, 1);
      }
      statement.execute();
    }
  }
}
