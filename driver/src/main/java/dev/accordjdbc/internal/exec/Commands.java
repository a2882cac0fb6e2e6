package dev.accordjdbc.internal.exec;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.text.Script;
import dev.accordjdbc.internal.dialect.text.StatementText;
import dev.accordjdbc.internal.exec.copy.CopyCommand;
import dev.accordjdbc.internal.exec.cql.AdminCommand;
import dev.accordjdbc.internal.exec.cql.ControlCommands;
import dev.accordjdbc.internal.exec.cql.DataCommand;
import dev.accordjdbc.internal.exec.ddl.DdlCommands;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns text into commands, and keeps those of recent texts for all connections to a cluster. */
public final class Commands {
  private static final int CACHED_CHARACTERS = 2_000_000;
  private static final int LONGEST_CACHED_TEXT = 100_000;
  private static final int LEAST_WEIGHT = 500;

  private record Key(String text, @Nullable String keyspace) {}

  private final Cache<Key, List<Command>> cache =
      Caffeine.newBuilder()
          .maximumWeight(CACHED_CHARACTERS)
          .<Key, List<Command>>weigher(
              (key, commands) -> Math.max(LEAST_WEIGHT, key.text().length()))
          .executor(Runnable::run)
          .build();

  private Commands() {}

  /** A command for each statement of the text, and at least one. */
  public static List<Command> parse(Session session, String text) {
    Cache<Key, List<Command>> cache =
        session.cluster().shared(Commands.class, cluster -> new Commands()).cache;
    Key key = new Key(text, session.keyspace());
    List<Command> commands = cache.getIfPresent(key);
    if (commands == null) {
      commands = Script.split(text).stream().map(Commands::recognise).toList();
      if (commands.isEmpty()) {
        throw Failure.SYNTAX.because("The text holds no statement.");
      }
      // A statement about roles may hold a password, which should not stay in memory.
      if (text.length() <= LONGEST_CACHED_TEXT
          && commands.stream().noneMatch(AdminCommand.class::isInstance)) {
        cache.put(key, commands);
      }
    }
    return commands;
  }

  private static Command recognise(StatementText statement) {
    Command command = ControlCommands.recognise(statement, Commands::recognise);
    if (command == null) {
      command = AdminCommand.recognise(statement);
    }
    if (command == null) {
      command = CopyCommand.recognise(statement);
    }
    if (command == null) {
      command = DdlCommands.recognise(statement);
    }
    return command == null ? DataCommand.of(statement) : command;
  }
}
