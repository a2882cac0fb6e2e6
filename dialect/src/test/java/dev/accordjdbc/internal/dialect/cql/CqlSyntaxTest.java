package dev.accordjdbc.internal.dialect.cql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.accordjdbc.internal.dialect.text.Lexer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CqlSyntaxTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
      select json a from t => SELECT JSON
      select json * from t => SELECT JSON
      insert into k.t json ? => INSERT JSON
      delete a from t where k = 1 => DELETE of columns
      delete from t where k = 1 if exists => IF
      insert into t (k) values (1) if not exists => IF
      update t set a = 1 where k = 1 if a = 0 => IF
      update t using ttl ? set a = 1 where k = 1 => USING TTL
      insert into t (k) values (1) using timestamp -5 => USING TIMESTAMP
      select * from t where a = 1 allow filtering => ALLOW FILTERING
      select * from t per partition limit 1 => PER PARTITION LIMIT
      select * from t order by v ann of [1, 2] limit 1 => ANN OF
      select * from t where m contains key 'a' => CONTAINS
      select m['a'] from t => an element of a collection
      update t set m[?] = 1 where k = 1 => an element of a collection
      update t set n += 1 where k = 1 => +=
      select * from t where token(k) > 0 => token()
      select writetime(a) from t => writetime()
      select to_timestamp(now()) from t => to_timestamp()
      insert into t (k, b) values (1, textAsBlob('a')) => textasblob()
      begin batch apply batch => BEGIN BATCH
      """)
  void findsCql(String text, String clause) {
    assertThat(CqlSyntax.clauseOf(Lexer.statement(text))).isEqualTo(clause);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select json from t",
        "select json, a from t",
        "select json as j from t",
        "select json * 2 from t",
        "insert into json (json) values (1)",
        "insert into token (ttl) values (1)",
        "insert into k.ttl (a) values (1)",
        "select token, ttl, contains from t where contains = 1 and allow = 1",
        "select * from a join b using (ttl)",
        "delete from a using timestamp where a.k = 1",
        "select if(a, 1, 2) from t",
        "update t set a = 'if' where k = 1 -- if exists",
        "select to_timestamp(a, 'YYYY'), current_timestamp(3) from t",
        "select * from (select 1) token (a)",
        "select array[1] from t",
        "insert into t (k, s, at) values (123e4567-e89b-12d3-a456-426614174000, {[1]}, toTimestamp(now()))",
        "update t set l = [1], m = {'a': [2]} where k = :k"
      })
  void leavesSqlAlone(String text) {
    assertThat(CqlSyntax.clauseOf(Lexer.statement(text))).isNull();
  }
}
