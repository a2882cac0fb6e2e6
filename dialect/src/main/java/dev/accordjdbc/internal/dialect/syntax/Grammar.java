package dev.accordjdbc.internal.dialect.syntax;

import dev.accordjdbc.internal.dialect.DbException;
import net.sf.jsqlparser.parser.CCJSqlParser;
import net.sf.jsqlparser.parser.CCJSqlParserConstants;
import net.sf.jsqlparser.parser.ParseException;
import net.sf.jsqlparser.parser.StringProvider;
import net.sf.jsqlparser.parser.TokenMgrException;
import net.sf.jsqlparser.statement.Statement;
import net.sf.jsqlparser.statement.select.Select;

/** Turns a skeleton into a tree, by way of JSqlParser's. */
final class Grammar {
  private interface Production<T> {
    T parse(CCJSqlParser parser) throws ParseException;
  }

  private Grammar() {}

  static StatementNode statement(Skeleton skeleton) {
    Statement statement = parse(skeleton, CCJSqlParser::SingleStatement);
    QueryTranslator queries = new QueryTranslator(skeleton);
    StatementNode tree =
        statement instanceof Select select
            ? queries.query(select)
            : new WriteTranslator(skeleton, queries).write(statement, skeleton.shape().upsert());
    skeleton.requireAllTaken();
    return tree;
  }

  static Node expression(Skeleton skeleton) {
    ExpressionTranslator expressions = new QueryTranslator(skeleton).expressions();
    Node tree = expressions.translate(parse(skeleton, CCJSqlParser::Expression));
    skeleton.requireAllTaken();
    return tree;
  }

  /** Calls the parser directly, since its utility class starts a thread for each statement. */
  private static <T> T parse(Skeleton skeleton, Production<T> production) {
    String text = skeleton.shape().text();
    if (text.isEmpty()) {
      throw skeleton.errorAt(0);
    }
    CCJSqlParser parser = new CCJSqlParser(new StringProvider(text)).withAllowComplexParsing(true);
    try {
      T tree = production.parse(parser);
      if (parser.getToken(1).kind == CCJSqlParserConstants.EOF) {
        return tree;
      }
    } catch (ParseException | TokenMgrException | IllegalArgumentException e) {
      // Its message is about the skeleton; the place where it stopped is all that is of use.
      throw errorAtNextToken(skeleton, parser);
    } catch (StackOverflowError e) {
      throw ExpressionTranslator.tooDeep();
    }
    throw errorAtNextToken(skeleton, parser);
  }

  private static DbException errorAtNextToken(Skeleton skeleton, CCJSqlParser parser) {
    // The parser stops before a clause that it cannot finish; the fault is the last it looked at.
    var next = parser.getToken(1);
    while (next.next != null && next.kind != CCJSqlParserConstants.EOF) {
      next = next.next;
    }
    return skeleton.errorAt(
        next.kind == CCJSqlParserConstants.EOF ? Integer.MAX_VALUE : next.beginColumn - 1);
  }
}
