package dev.accordjdbc.internal.dialect.syntax;

import dev.accordjdbc.internal.dialect.text.Token;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells the keywords of a statement from its names. Most words are keywords only in a phrase. */
final class Keywords {
  private static final Set<String> RESERVED =
      Set.of(
          ("all and any as asc between case cross desc distinct else end except exists false fetch"
                  + " for from full having ilike in inner intersect into is join lateral like natural"
                  + " not null on or outer returning select some then true union using when where with")
              .split(" ", -1));

  /** In a phrase, # is a number, string or marker, and _ is any name. */
  private static final Map<String, List<Place>> PHRASES =
      byWord(
          """
              group by,order by,partition by,nulls first,nulls last,left join,left outer,\
              right join,right outer,limit #,limit (,limit all,limit null,limit -,offset #,offset (,\
              offset -,offset null,offset # row,offset # rows,) rows fetch,fetch first,fetch next,row only,\
              rows only,row with ties,rows with ties,# percent,escape #,escape (,is unknown,not unknown,\
              ) over (,) over _,) filter ( where,within group,window _ as (,rows between,\
              rows unbounded,rows # preceding,rows current row,range between unbounded,\
              range between current,range between # preceding,range between # following,\
              range unbounded,range current row,groups between,unbounded preceding,\
              groups unbounded,groups # preceding,groups current row,\
              unbounded following,# preceding,# following,current row,with recursive,\
              as materialized (,not materialized (,for update,for update of,for share,for share of,\
              for no key update,for key share,update nowait,share nowait,skip locked,for read only,\
              insert into,upsert into,delete from,default values,on conflict,on constraint,\
              do nothing,do update set,on duplicate key update,between symmetric,trim (,\
              trim ( leading,trim ( trailing,trim ( both,cast (,at time zone,\
              range # preceding,range _ # preceding,range _ # _ preceding,range between _ #,\
              # _ preceding,# _ following,merge into""");

  /** Outside MERGE, these are ordinary words of a CASE. */
  private static final Map<String, List<Place>> MERGE_PHRASES =
      byWord("when matched,when not matched,then update,then delete,then insert");

  /** What the parser fails on although it is SQL, by the name to refuse it under. */
  private static final Map<String, List<List<String>>> UNSUPPORTED =
      new TreeMap<>(
          Map.of(
              "SIMILAR TO, unlike LIKE and ~,", phrases("similar to"),
              "OVERLAPS", phrases(") overlaps ("),
              "COLLATE", phrases("collate _"),
              "TABLESAMPLE", phrases("tablesample _ ("),
              "WITH ORDINALITY", phrases(") with ordinality"),
              "EXCLUDE",
                  phrases("exclude current row,exclude group,exclude ties,exclude no others"),
              "IGNORE NULLS", phrases("ignore nulls"),
              "A window that builds on another",
                  phrases("over ( _ ),over ( _ order by,over ( _ rows"),
              "DO NOTHING in MERGE, unlike a condition after AND,", phrases("then do nothing"),
              "BY SOURCE or BY TARGET in MERGE", phrases("matched by _")));

  /** Where a word stands in a phrase. */
  private record Place(List<String> phrase, int index) {}

  private Keywords() {}

  /** The name of a clause among the tokens that the driver does not have, if there is one. */
  static @Nullable String unsupported(List<Token> tokens) {
    for (Map.Entry<String, List<List<String>>> clause : UNSUPPORTED.entrySet()) {
      for (int i = 0; i < tokens.size(); i++) {
        for (List<String> phrase : clause.getValue()) {
          if (matches(phrase, tokens, i)) {
            return clause.getKey();
          }
        }
      }
    }
    return null;
  }

  private static List<List<String>> phrases(String text) {
    return Stream.of(text.split(",", -1)).map(phrase -> List.of(phrase.split(" ", -1))).toList();
  }

  private static Map<String, List<Place>> byWord(String text) {
    return phrases(text).stream()
        .flatMap(phrase -> IntStream.range(0, phrase.size()).mapToObj(i -> new Place(phrase, i)))
        .collect(Collectors.groupingBy(place -> place.phrase.get(place.index)));
  }

  /** The indexes of the tokens that are keywords. */
  static BitSet find(List<Token> tokens) {
    BitSet keywords = new BitSet();
    boolean awaitingSet = false;
    boolean inMerge = false;
    int openCases = 0;
    for (int i = 0; i < tokens.size(); i++) {
      Token token = tokens.get(i);
      boolean label = isAt(tokens, i - 1, "as") && !token.is("not") && !token.is("materialized");
      if (label || isAt(tokens, i - 1, ".") || isAt(tokens, i + 1, ".")) {
        continue;
      }
      inMerge |= token.is("merge") && isAt(tokens, i + 1, "into");
      openCases += token.is("case") ? 1 : token.is("end") ? -1 : 0;
      if (inMerge && openCases == 0 && token.type() == Token.Type.WORD) {
        markPhrases(MERGE_PHRASES, tokens, i, keywords);
      }
      if (token.is("update") && (i == 0 || isAt(tokens, i - 1, ")") || keywords.get(i))) {
        keywords.set(i);
        awaitingSet = true;
      } else if (awaitingSet && token.is("set")) {
        keywords.set(i);
        awaitingSet = false;
      } else if (token.type() == Token.Type.WORD
          && (RESERVED.contains(token.value()) || isValuesClause(tokens, i))) {
        keywords.set(i);
      }
      if (token.type() == Token.Type.WORD) {
        markPhrases(PHRASES, tokens, i, keywords);
      }
    }
    return keywords;
  }

  private static boolean isValuesClause(List<Token> tokens, int i) {
    return tokens.get(i).is("values")
        && (i == 0 || isAt(tokens, i + 1, "(") || isValue(tokens, i + 1));
  }

  /** Marks the word at this index if it stands in some phrase. */
  private static void markPhrases(
      Map<String, List<Place>> phrases, List<Token> tokens, int index, BitSet keywords) {
    for (Place place : phrases.getOrDefault(tokens.get(index).value(), Collections.emptyList())) {
      if (matches(place.phrase, tokens, index - place.index)) {
        keywords.set(index);
        return;
      }
    }
  }

  private static boolean matches(List<String> phrase, List<Token> tokens, int start) {
    if (start < 0 || start + phrase.size() > tokens.size()) {
      return false;
    }
    for (int i = 0; i < phrase.size(); i++) {
      Token token = tokens.get(start + i);
      boolean same =
          switch (phrase.get(i)) {
            case "#" -> isValue(tokens, start + i);
            case "_" -> token.isName() && !token.isOneOf(RESERVED);
            default -> token.is(phrase.get(i));
          };
      if (!same) {
        return false;
      }
    }
    return true;
  }

  private static boolean isValue(List<Token> tokens, int i) {
    return i < tokens.size()
        && switch (tokens.get(i).type()) {
          case NUMBER, STRING, MARKER, NAMED_MARKER -> true;
          default -> false;
        };
  }

  private static boolean isAt(List<Token> tokens, int i, String symbol) {
    return i >= 0 && i < tokens.size() && tokens.get(i).is(symbol);
  }
}
