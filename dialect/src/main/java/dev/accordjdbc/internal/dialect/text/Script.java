package dev.accordjdbc.internal.dialect.text;

import dev.accordjdbc.internal.dialect.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** Splits text into statements at the semicolons that end them. */
public final class Script {
  private static final Set<String> BATCH_KINDS = Set.of("batch", "unlogged", "counter");
  private static final Set<String> BLOCK_STARTS =
      Set.of("let", "select", "if", "insert", "update", "delete");

  private Script() {}

  /** The statements in order, without the empty ones. A CQL batch or block is one statement. */
  public static List<StatementText> split(String text) {
    List<StatementText> statements = new ArrayList<>(1);
    split(text, (statement, offset) -> statements.add(statement));
    return statements;
  }

  /** Hands over each statement with the offset in the text at which it starts. */
  public static void split(String text, ObjIntConsumer<StatementText> statements) {
    Tokenizer tokenizer = new Tokenizer(text);
    List<Token> tokens = new ArrayList<>();
    while (true) {
      Token token = tokenizer.next();
      boolean last = token.type() == Token.Type.END;
      String awaited = last || token.is(";") ? awaitedEnding(tokens) : null;
      if (last && awaited != null) {
        throw tokenizer.error(tokens.get(0).start(), "this BEGIN has no " + awaited);
      }
      if (last || (token.is(";") && awaited == null)) {
        if (!tokens.isEmpty()) {
          statements.accept(JdbcEscapes.replace(cut(text, tokens)), tokens.get(0).start());
          tokens = new ArrayList<>();
        }
        if (last) {
          return;
        }
      } else {
        tokens.add(token);
        checkSize(tokens);
      }
    }
  }

  /** Whether the tokens start a CQL batch. */
  public static boolean isBatch(List<Token> tokens) {
    return tokens.size() > 1 && tokens.get(0).is("begin") && tokens.get(1).isOneOf(BATCH_KINDS);
  }

  /** Whether the tokens start an Accord block, as opposed to SQL's bare BEGIN TRANSACTION. */
  public static boolean isBlock(List<Token> tokens) {
    return tokens.size() > 2
        && tokens.get(0).is("begin")
        && tokens.get(1).is("transaction")
        && tokens.get(2).isOneOf(BLOCK_STARTS);
  }

  private static @Nullable String awaitedEnding(List<Token> statement) {
    List<Token> tokens = withoutExplain(statement);
    if (isBatch(tokens) && !endsWith(tokens, "apply", "batch")) {
      return "APPLY BATCH";
    }
    if (isBlock(tokens) && !endsWith(tokens, "commit", "transaction")) {
      return "COMMIT TRANSACTION. To open an SQL transaction, put a semicolon after BEGIN TRANSACTION";
    }
    return null;
  }

  private static List<Token> withoutExplain(List<Token> tokens) {
    if (tokens.isEmpty() || !tokens.get(0).is("explain")) {
      return tokens;
    }
    boolean planFor = tokens.size() > 2 && tokens.get(1).is("plan") && tokens.get(2).is("for");
    return tokens.subList(planFor ? 3 : 1, tokens.size());
  }

  private static boolean endsWith(List<Token> tokens, String first, String second) {
    return tokens.get(tokens.size() - 2).is(first) && tokens.get(tokens.size() - 1).is(second);
  }

  private static void checkSize(List<Token> tokens) {
    if (tokens.size() > Lexer.MAX_TOKENS) {
      throw Failure.LIMIT.because(
          "A statement may have at most "
              + Lexer.MAX_TOKENS
              + " tokens. Split it, or use a JDBC batch.");
    }
    if (tokens.get(tokens.size() - 1).end() - tokens.get(0).start() > Lexer.MAX_LENGTH) {
      throw Failure.LIMIT.because(
          "A statement may have at most "
              + Lexer.MAX_LENGTH
              + " characters. Bind large values as parameters.");
    }
  }

  /**
   * Gives a statement a text of its own. Comments and unusual spaces become plain spaces, so that
   * no other parser can read the text differently.
   */
  private static StatementText cut(String script, List<Token> tokens) {
    int offset = tokens.get(0).start();
    char[] text = new char[tokens.get(tokens.size() - 1).end() - offset];
    script.getChars(offset, offset + text.length, text, 0);
    List<Token> moved = new ArrayList<>(tokens.size());
    int gap = 0;
    for (Token token : tokens) {
      for (; gap < token.start() - offset; gap++) {
        text[gap] = text[gap] == '\n' ? '\n' : ' ';
      }
      gap = token.end() - offset;
      moved.add(
          offset == 0
              ? token
              : new Token(token.type(), token.value(), token.start() - offset, gap));
    }
    return new StatementText(new String(text), moved);
  }
}
