package dev.accordjdbc.internal.options;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Keeps the manual's table equal to the option list. With -DwriteDocs it rewrites the table. */
class OptionTableTest {
  private static final Path PAGE = Path.of("../docs/connecting.md");
  private static final Pattern TABLE =
      Pattern.compile("(?m)^\\| Option \\| Default .*\\n(\\|.*\\n)*");

  @Test
  void theManualListsEveryOption() throws IOException {
    String table =
        "| Option | Default | Meaning |\n|---|---|---|\n"
            + Option.all().stream().map(OptionTableTest::row).collect(joining());
    if (System.getProperty("writeDocs") != null) {
      Files.writeString(
          PAGE,
          TABLE.matcher(Files.readString(PAGE)).replaceFirst(Matcher.quoteReplacement(table)));
    }
    assertThat(Files.readString(PAGE).replace("\r", ""))
        .as("Run this test with -DwriteDocs to rewrite the table")
        .contains(table + "\n");
  }

  private static String row(Option<?> option) {
    boolean obvious = option.choices().isEmpty() || option.choices().contains("true");
    String choices =
        obvious ? "" : option.choices().stream().collect(joining("`, `", " One of `", "`."));
    return "| `%s` | %s | %s |\n"
        .formatted(
            option.name(),
            option.defaultText() == null ? "" : "`" + option.defaultText() + "`",
            option.description() + choices);
  }
}
