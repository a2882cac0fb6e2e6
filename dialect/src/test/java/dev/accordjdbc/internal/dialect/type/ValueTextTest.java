package dev.accordjdbc.internal.dialect.type;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValueTextTest {
  private static DataType type(String name) {
    return CqlTypes.parse(name, none -> null);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      int             | ` +12 `                          | 12
      int             | 1.0e2                            | 100
      decimal         | 1e-7                             | 0.0000001
      decimal         | 1e999999                         | 1E+999999
      boolean         | YES                              | true
      date            | 2024-1-5                         | 2024-01-05
      date            | 2024-01-05 23:00:00-08:00        | 2024-01-05
      time            | 9:05                             | 09:05:00
      timestamp       | 2024-01-05                       | 2024-01-05 00:00:00Z
      timestamp       | 2024-01-05T01:02:03.456789+0100  | 2024-01-05 00:02:03.456Z
      timestamp       | 2024-07-05 12:00 Europe/Paris    | 2024-07-05 10:00:00Z
      timestamp       | 1700000000000                    | 2023-11-14 22:13:20Z
      duration        | -1mo2d                           | -1mo2d
      duration        | -1 month 2 days                  | -1mo 2d
      duration        | 1.5 days 00:30:01.5              | 1d12h30m1s500ms
      duration        | P1Y2WT3M                         | 1y14d3m
      duration        | P0001-02-03T04:05:06             | 1y2mo3d4h5m6s
      blob            | \\xCAFE                          | 0xcafe
      set<int>        | [3, 1, 3]                        | {1, 3}
      list<text>      | [a b, "c", 'd''e']               | ['a b', 'c', 'd''e']
      tuple<int,text> | (1)                              | (1, NULL)
      """)
  void readsTheWaysThatPeopleWriteValues(String type, String text, String formatted) {
    assertThat(ValueText.format(ValueText.parse(text, type(type)), type(type)))
        .isEqualTo(formatted);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      int             | 1.5                                  | 22018
      int             | 1,000                                | 22018
      int             | ١٢                                   | 22018
      int             | 2147483648                           | 22003
      varint          | 1e999999999                          | 22003
      decimal         | NaN                                  | 22003
      float           | 1e39                                 | 22003
      double          | 1d                                   | 22018
      date            | 2023-02-29                           | 22007
      date            | 20240131                             | 22007
      time            | 24:00:00                             | 22007
      duration        | 3 fortnights                         | 22007
      duration        | 9999999999y                          | 22003
      uuid            | 1-1-1-1-1                            | 22018
      timeuuid        | 00000000-0000-4000-8000-000000000000 | 22018
      inet            | localhost                            | 22018
      ascii           | é                                    | 22021
      blob            | cafe                                 | 22018
      list<int>       | [1, null]                            | 22000
      list<int>       | [[[[[[                               | 22018
      map<int,int>    | {1: 1, 01: 2}                        | 22000
      vector<float,2> | [1]                                  | 22000
      """)
  void refusesWhatItWouldHaveToGuessAt(String type, String text, String state) {
    DbException error = assertThrows(DbException.class, () -> ValueText.parse(text, type(type)));
    assertThat(error.failure().sqlState()).isEqualTo(state);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      INTEGER                       | int                           |                          |     |
      int(11)                       | int                           |                          |     |
      float                         | float                         |                          |     |
      float(53)                     | double                        |                          |     |
      numeric(38, 2)                | decimal                       | NUMERIC                  | 38  | 2
      decimal(5)                    | decimal                       | DECIMAL                  | 5   | 0
      character varying(255)        | text                          | VARCHAR                  | 255 |
      timestamp(6) with time zone   | timestamp                     | TIMESTAMP WITH TIME ZONE |     | 3
      interval day(2) to second(6)  | duration                      |                          |     |
      double precision array        | frozen<list<double>>          |                          |     |
      map<text,frozen<list<int>>>   | map<text, frozen<list<int>>>  |                          |     |
      """)
  void readsSqlAndCqlTypeNames(
      String text, String cql, String name, Integer precision, Integer scale) {
    assertThat(SqlType.parse(text, none -> null))
        .isEqualTo(new SqlType(type(cql), name, precision, scale));
  }

  @Test
  void refusesTypesThatNestPastTheLimit() {
    String deep = "list<".repeat(50_000) + "int" + ">".repeat(50_000);
    assertThat(assertThrows(DbException.class, () -> type(deep)).failure())
        .isEqualTo(Failure.LIMIT);
  }
}
