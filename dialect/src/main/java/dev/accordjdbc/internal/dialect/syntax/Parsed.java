package dev.accordjdbc.internal.dialect.syntax;

import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.text.StatementText;
import java.util.List;
import net.sf.jsqlparser.parser.CCJSqlParser;
import net.sf.jsqlparser.parser.CCJSqlParserConstants;
import net.sf.jsqlparser.parser.ParseException;
import net.sf.jsqlparser.parser.StringProvider;
import net.sf.jsqlparser.parser.TokenMgrException;
import net.sf.jsqlparser.statement.Statement;
import net.sf.jsqlparser.statement.select.Select;
import org.jspecify.annotations.Nullable;

/**
 * A syntax tree with the parameters that its markers stand for.
 *
 * @param parameterNames null for a marker without a name
 */
public record Parsed<T>(T tree, List<@Nullable String> parameterNames) {
  public static Parsed<StatementNode> statement(StatementText text) {
    Skeleton skeleton = new Skeleton(text);
    boolean upsert = !text.tokens().isEmpty() && text.tokens().get(0).is("upsert");
    Statement statement = parse(skeleton, CCJSqlParser::SingleStatement);
    QueryTranslator queries = new QueryTranslator(skeleton);
    return finish(
        skeleton,
        statement instanceof Select select
            ? queries.query(select)
            : new WriteTranslator(skeleton, queries).write(statement, upsert));
  }

  public static Parsed<Node> expression(StatementText text) {
    Skeleton skeleton = new Skeleton(text);
    ExpressionTranslator expressions = new QueryTranslator(skeleton).expressions();
    return finish(skeleton, expressions.translate(parse(skeleton, CCJSqlParser::Expression)));
  }

  private static <T> Parsed<T> finish(Skeleton skeleton, T tree) {
    skeleton.requireAllTaken();
    return new Parsed<>(tree, skeleton.parameterNames());
  }

  private interface Production<T> {
    T parse(CCJSqlParser parser) throws ParseException;
  }

  /** Calls the parser directly, since its utility class starts a thread for each statement. */
  private static <T> T parse(Skeleton skeleton, Production<T> production) {
    String text = skeleton.text();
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
