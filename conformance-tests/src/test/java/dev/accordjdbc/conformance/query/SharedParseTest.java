package dev.accordjdbc.conformance.query;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.accordjdbc.internal.dialect.sql.SqlStatement;
import dev.accordjdbc.internal.dialect.syntax.Parsed;
import dev.accordjdbc.internal.dialect.text.Lexer;
import dev.accordjdbc.internal.dialect.text.StatementText;
import dev.accordjdbc.internal.dialect.text.Token;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * A statement that takes another's tree gives the plan, metadata, rows and errors of one that is
 * parsed alone. More are tried with {@code -Dseeds=100}.
 */
class SharedParseTest {
  private static final List<String> NUMBERS =
      words(
          "0 1 2 3 007 -1 -0 127 128 2147483647 2147483648 -2147483648 999999999999999999"
              + " 9223372036854775807 9223372036854775808 -9223372036854775808"
              + " 0000000000000000000001 1. 1.0 1.50 .5 -0.25 1e0 1E3 25e-1 1e400 1e99999999999");
  private static final List<String> OTHERS =
      words(
          "'' 'a' 'b' 'it''s' '''' '?1' '\"0\"' '--' '%' '1' '1-2' 'day' 'UTC' 'Asia/Tokyo' N'é'"
              + " $$'$$ '2024-02-29' '2024-02-30' null true 0xcafe X'' 1h30m"
              + " 123e4567-e89b-12d3-a456-426614174000");

  /** Literals that are more than values, and the forms that the rows of an INSERT take. */
  private static final String PLACES =
      """
      select a, b from t0 order by 2, 1 limit 3 offset 1
      select a + 1, count(*) from t0 group by a + 1 order by a + 1
      select distinct on (1) a, 2, 'x', cast(1 as decimal(10, 2)) from t0 order by 1, (2)
      select b, sum(1), sum(1) from t0 group by rollup (1) fetch first 2 rows only
      select nextval('abc'), interval '1' day, interval -2 hour, interval '1-2' year to month
      select count(*) over (order by date '2020-01-01' + a range '1 day' preceding) from t0
      with w as (select 1 x) select 2, (select max(t0.a + 3) from w where x = 1) from t0
      select 1 from t0 where a = 1 2
      insert into t0 values (1, 2, 3, 'a', 1.5), (2, -2, null, default, - 1), (3, true, 1, 'b', 2)
      upsert into t0 values (1, 2, 3, 'a', 1.5), (2, -2, null, default, - 1), (3, true, 1, 'b', 2)
      insert into t0 (a, b, c, s) values (1, 2, 3, 'a') on conflict do update set d = 2 returning d
      insert into t0 (a, b, c, s) values (1, 2, 3, 'a') on duplicate key update d = values(a) + 1
      insert into t0 (a, b, c, s) values (1, 2, 3, 'a'), (4, 5, 6, 'b') on conflict do nothing 1
      insert into t0 (a, b, c, s) values (1, 2, 3, date '2020-01-01'), (4, 5, 6, interval '1' day)
      insert into t0 (a, b, c, s) values (1, 2, 3, 'a'), (1 + 1, - - 2, +3, '1'::int)
      insert into t0 (a, b, c, s) values (1, 2, 3, 'a'), (4, 5, 6, 'b') order by 1 limit 1
      insert into t0 (a, b, c, s) select 1, 2, 3, 'a' union values (4, 5, 6, 'b')
      insert into t0 (a, b, c, s) values (1, 2, 3, 'a'), (4, 5), 6
      insert into t0 (a b) values (1, 2), (interval 'x', 4)
      insert into t0 (a) values (1), (2),
      insert into t0 (a) values (1)
      insert into t0 values ()
      merge into t0 using (values (1), (2)) v (x) on a = x when matched then update set d = 1.5
      """;

  /** Varied, these could run for ever or differ by chance. */
  private static final Pattern UNFIT =
      Pattern.compile("(?i)generate_series|recursive|rand|uuid\\(|repeat|pad\\(|space\\(");

  private final List<Shape> shapes = new ArrayList<>();
  private Random random;
  private StatementGenerator generator;
  private ListedTables sharing;
  private ListedTables alone;

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("seeds", 1));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void generatedStatements(int seed) {
    fill(seed);
    for (int i = 0; i < 200; i++) {
      compareVariants(i % 3 == 0 ? generator.write() : generator.query(), 3);
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void fixedStatements(int seed) throws Exception {
    fill(seed);
    PLACES.lines().forEach(sql -> compareVariants(Answer.Generated.of(sql), 30));
    Stream.concat(functionCalls(), queriesOfQueryTest())
        .filter(sql -> !UNFIT.matcher(sql).find())
        .forEach(sql -> compareVariants(Answer.Generated.of(sql), 3));
  }

  @Test
  void statementsThatDifferInLiteralsHaveOneTreeWithoutTheirValues() {
    Object tree = treeOf("update t set s = 'secret' where a = 4711 and d < interval '93' day");
    assertThat(treeOf("UPDATE t SET s = 0x01 WHERE a = 1e9 AND d < INTERVAL '1' HOUR"))
        .isSameAs(tree);
    assertThat(tree.toString()).doesNotContain("secret", "4711", "93");
  }

  @Test
  void threadsThatShareATreeKeepTheirOwnLiterals() {
    IntStream.range(0, 2_000)
        .parallel()
        .forEach(
            i -> {
              Answer.Generated query = Answer.Generated.of("select " + i + ", 'n" + i + "'");
              assertThat(new ListedTables(List.of()).observe(query, SqlStatement::parse))
                  .endsWith(List.of(List.of(i, "n" + i)));
            });
  }

  private static Object treeOf(String sql) {
    return Parsed.statement(Lexer.statement(sql)).tree();
  }

  private void fill(int seed) {
    random = new Random(seed);
    // Without the table that has no key, whose rows lie in a random order.
    shapes.addAll(Shape.generate("t", random).subList(0, 4));
    shapes.add(new Shape("c", List.of("a"), 1, false, List.of()));
    generator = new StatementGenerator(random, shapes);
    sharing = new ListedTables(shapes);
    alone = new ListedTables(shapes);
    for (int i = 0; i < 50; i++) {
      compare(generator.insert(shapes.get(i % shapes.size()), 2));
    }
  }

  private void compareVariants(Answer.Generated statement, int variants) {
    compare(statement);
    for (int i = 0; i < variants; i++) {
      compare(new Answer.Generated(varied(statement.sql()), statement.arguments(), false));
    }
  }

  private void compare(Answer.Generated statement) {
    assertThatCode(
            () ->
                assertThat(sharing.observe(statement, SqlStatement::parse))
                    .isEqualTo(alone.observe(statement, SqlStatement::parseUnshared)))
        .as("%s", statement)
        .doesNotThrowAnyException();
  }

  /** Replaces a few literals, mostly by others of their kind. */
  private String varied(String sql) {
    StatementText statement = Lexer.statement(sql);
    StringBuilder text = new StringBuilder(statement.text());
    List<Token> literals =
        statement.tokens().stream()
            .filter(token -> token.type() == Token.Type.NUMBER || token.type() == Token.Type.STRING)
            .toList();
    for (int i = literals.size() - 1; i >= 0; i--) {
      Token token = literals.get(i);
      if (random.nextInt(literals.size() + 1) < 2) {
        boolean number = (token.type() == Token.Type.NUMBER) == (random.nextInt(8) > 0);
        List<String> choices = number ? NUMBERS : OTHERS;
        text.replace(token.start(), token.end(), " " + choices.get(random.nextInt(choices.size())));
      }
    }
    return text.toString();
  }

  private static Stream<String> functionCalls() throws IOException {
    try (InputStream csv = SharedParseTest.class.getResourceAsStream("/functions.csv")) {
      return statementsIn(new String(csv.readAllBytes(), UTF_8)).map(call -> "select " + call);
    }
  }

  /** With the names of the generated tables and columns. */
  private static Stream<String> queriesOfQueryTest() {
    Map<String, String> names =
        Map.of("emp", "t0", "id", "a", "boss", "b", "dept", "c", "name", "s", "pay", "d");
    Pattern word = Pattern.compile("\\w+");
    return Stream.of(QueryTest.class.getDeclaredMethods())
        .map(method -> method.getAnnotation(CsvSource.class))
        .filter(Objects::nonNull)
        .flatMap(source -> statementsIn(source.textBlock()))
        .sorted()
        .map(sql -> word.matcher(sql).replaceAll(w -> names.getOrDefault(w.group(), w.group())));
  }

  private static Stream<String> statementsIn(String table) {
    return table
        .lines()
        .filter(line -> line.contains(" => ") && !line.startsWith("#"))
        .map(line -> line.substring(0, line.indexOf(" => ")));
  }

  private static List<String> words(String text) {
    return List.of(text.split(" ", -1));
  }
}
