package dev.accordjdbc.internal.dialect.text;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LexerTest {
  private static String tokens(String text) {
    return Lexer.statement(text).tokens().stream()
        .map(
            t ->
                t.type() == Token.Type.SYMBOL || t.type() == Token.Type.WORD
                    ? t.value()
                    : t.type() + "<" + t.value() + ">")
        .collect(joining(" "));
  }

  private static List<String> split(String script) {
    return Script.split(script).stream().map(StatementText::source).toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
      SELECT "a""B", TITLE => select QUOTED_NAME<a"B> , title
      'it''s; ?' $$a;'?$$ N'x' '' => STRING<it's; ?> STRING<a;'?> STRING<x> STRING<>
      1 1.5 .5 1e-3 1..2 => NUMBER<1> NUMBER<1.5> NUMBER<.5> NUMBER<1e-3> NUMBER<1> .. NUMBER<2>
      0x 0xCAFE x'01' => BYTES<> BYTES<CAFE> BYTES<01>
      a23e4567-e89b-12d3-a456-426614174000-1 => UUID<a23e4567-e89b-12d3-a456-426614174000> - NUMBER<1>
      12345678-1 => NUMBER<12345678> - NUMBER<1>
      1h30m 2mo PT1H P1Y2D p1d P1_0 => DURATION<1h30m> DURATION<2mo> DURATION<PT1H> DURATION<P1Y2D> p1d p1_0
      a = :Id limit :"N" => a = NAMED_MARKER<id> limit NAMED_MARKER<N>
      a::int => a :: int
      {a:true, :k::v, 'x':null} => { a : true , NAMED_MARKER<k> : NAMED_MARKER<v> , STRING<x> : null }
      a /* ?; */ <> ? // ?; => a <> MARKER<?>
      größe => größe
      {d '2024-01-31'} {ts'x'} {d: 1} => date STRING<2024-01-31> timestamp STRING<x> { d : NUMBER<1> }
      {fn ucase({fn ifnull(a, '}')})} => upper ( coalesce ( a , STRING<}> ) )
      {fn convert(f(a, b), SQL_INTEGER)} => cast ( f ( a , b ) as integer )
      {fn timestampadd(SQL_TSI_DAY, 1, {fn now()})} => timestampadd ( day , NUMBER<1> , current_timestamp )
      {oj a left join b} {escape '!'} {limit 1 offset 2} => a left join b escape STRING<!> limit NUMBER<1> offset NUMBER<2>
      {limit: {fn: 1}} => { limit : { fn : NUMBER<1> } }
      """)
  void readsTokens(String text, String expected) {
    assertThat(tokens(text)).isEqualTo(expected);
  }

  @Test
  void splitsOnlyAtSemicolonsThatEndStatements() {
    assertThat(split("\uFEFF-- a;\r\nselect ';' ;; select\u00A0$$;$$ /* ; */;\n-- end"))
        .containsExactly("select ';'", "select $$;$$");
    assertThat(split("begin unlogged batch a; b; apply batch; c"))
        .containsExactly("begin unlogged batch a; b; apply batch", "c");
    assertThat(split("begin transaction let a = (b); c; commit transaction; d")).hasSize(2);
    assertThat(split("begin transaction; update a; commit transaction")).hasSize(3);
    assertThat(split(" ; -- nothing")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'open",
        "\"open",
        "$$open",
        "a /* open",
        "0x1",
        "x'zz'",
        "12abc",
        "`a`",
        "‘a’",
        "\"\"",
        "a\0",
        "{fn f(}",
        "begin batch a;",
        "begin transaction update a; commit",
        "a; b",
        ""
      })
  void refusesBrokenText(String text) {
    assertThatThrownBy(() -> Lexer.statement(text))
        .isInstanceOfSatisfying(
            DbException.class, e -> assertThat(e.failure()).isEqualTo(Failure.SYNTAX));
  }

  @Test
  void anErrorGivesItsPlaceAndNoString() {
    assertThatThrownBy(() -> Script.split("a;\nalter role r with password = 'secret"))
        .hasMessageContaining("line 2, column 30")
        .hasMessageNotContaining("secret");
  }

  @Test
  void refusesWhatIsPastALimit() {
    assertThat(Lexer.statement("(".repeat(Lexer.MAX_DEPTH)).tokens()).hasSize(Lexer.MAX_DEPTH);
    for (String text :
        List.of(
            "(".repeat(Lexer.MAX_DEPTH + 1),
            "{fn f(".repeat(100_000),
            ",".repeat(Lexer.MAX_TOKENS + 1),
            "a".repeat(Lexer.MAX_LENGTH + 1))) {
      assertThatThrownBy(() -> Lexer.statement(text))
          .isInstanceOfSatisfying(
              DbException.class, e -> assertThat(e.failure()).isEqualTo(Failure.LIMIT));
    }
  }

  @Test
  void randomTextGivesOrderedTokensOrASyntaxError() {
    Random random = new Random(1);
    List<String> pieces =
        List.of(
            "'",
            "\"",
            "$$",
            "$",
            "/*",
            "*/",
            "--",
            "\n",
            " ",
            ";",
            ":",
            "?",
            "{",
            "}",
            "(",
            ")",
            "[",
            "]",
            ",",
            ".",
            "-",
            "0",
            "x",
            "e",
            "h",
            "P",
            "1",
            "n",
            "é",
            "\uD83D",
            "{fn ",
            "{d ",
            "{oj ",
            "{limit ",
            "convert(",
            "timestampadd(",
            "begin batch ",
            "apply batch");
    int read = 0;
    for (int i = 0; i < 100_000; i++) {
      String text =
          random
              .ints(1 + random.nextInt(8), 0, pieces.size())
              .mapToObj(pieces::get)
              .collect(joining());
      try {
        for (StatementText statement : Script.split(text)) {
          int end = 0;
          for (Token token : statement.tokens()) {
            assertThat(token.start() >= end && token.end() > token.start()).as(text).isTrue();
            end = token.end();
          }
          assertThat(end).as(text).isPositive().isEqualTo(statement.text().length());
          read++;
        }
      } catch (DbException e) {
        assertThat(e.failure()).as(text).isEqualTo(Failure.SYNTAX);
      }
    }
    assertThat(read).isPositive();
  }

  @Test
  void strayBracketsDoNotHideNesting() {
    for (String text : List.of("{" + "(]".repeat(100_000), "[)".repeat(100_000))) {
      assertThatThrownBy(() -> Lexer.statement(text)).isInstanceOf(DbException.class);
    }
  }
}
