package dev.accordjdbc.internal.dialect.ddl;

import dev.accordjdbc.internal.dialect.CqlText;
import dev.accordjdbc.internal.dialect.text.Script;
import dev.accordjdbc.internal.dialect.text.Token;
import dev.accordjdbc.internal.dialect.text.TokenReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A table's CQL WITH clause.
 *
 * @param others each option but the comment, as it was written
 * @param comment kept apart, since the table's SQL record lives there
 * @param mode its {@code transactional_mode} in lower case, if it sets one
 */
public record TableOptions(List<String> others, @Nullable String comment, @Nullable String mode) {
  public static final TableOptions NONE = new TableOptions(List.of(), null, null);

  /** The options in the server's description of a table. */
  public static TableOptions ofCreateTable(String description) {
    TokenReader reader = new TokenReader(Script.split(description).get(0));
    while (!reader.accept(")", "with")) {
      reader.next();
    }
    TableOptions options = read(reader);
    // The server shows this one but does not take it.
    List<String> settable =
        options.others.stream().filter(o -> !o.startsWith("transactional_migration_from")).toList();
    return new TableOptions(settable, options.comment, options.mode);
  }

  /** Reads the options up to the end of the statement. */
  static TableOptions read(TokenReader reader) {
    List<String> others = new ArrayList<>();
    String comment = null;
    String mode = null;
    do {
      if (reader.at("comment", "=") && reader.peek(2).type() == Token.Type.STRING) {
        reader.expect("comment", "=");
        comment = reader.next().value();
        continue;
      }
      if (reader.at("transactional_mode", "=")) {
        mode = reader.peek(2).value().toLowerCase(Locale.ROOT);
      }
      others.add(Clauses.upTo(reader, "an option", r -> r.at("and")));
    } while (reader.accept("and"));
    return new TableOptions(List.copyOf(others), comment, mode);
  }

  /** The clause after WITH, with the given comment. */
  public String toCql(String withComment) {
    List<String> all = new ArrayList<>(others);
    all.add("comment = " + CqlText.string(withComment));
    return String.join(" AND ", all);
  }
}
