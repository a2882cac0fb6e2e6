package dev.accordjdbc.internal;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final String INTERNAL = "dev.accordjdbc.internal.";
  private static final List<String> ADAPTERS =
      List.of("adapter", "hibernate", "spring", "flyway", "liquibase");

  /** From the top down. */
  private static final List<String> LAYERS =
      List.of("jdbc", "exec", "engine", "catalog", "cluster", "options", "dialect");

  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(
              location -> !location.matches(Pattern.compile(".*[/-]test(-classes)?/.*")))
          .importPackages("dev.accordjdbc");

  private static String[] packages(List<String> names) {
    return names.stream().map(name -> INTERNAL + name + "..").toArray(String[]::new);
  }

  private static void forbid(List<String> users, String... used) {
    noClasses()
        .that()
        .resideInAnyPackage(packages(users))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(used)
        .check(CLASSES);
  }

  @Test
  void eachLayerUsesOnlyThoseBelowIt() {
    forbid(LAYERS, packages(ADAPTERS));
    for (int i = 1; i < LAYERS.size(); i++) {
      forbid(List.of(LAYERS.get(i)), packages(LAYERS.subList(0, i)));
    }
  }

  @Test
  void jdbcTypesStayInTheShell() {
    forbid(LAYERS.subList(1, LAYERS.size()), "java.sql..", "javax.sql..");
  }

  @Test
  void theDialectDoesNoInputOrOutput() {
    forbid(List.of("dialect"), "com.datastax..", "java.nio.file..", "java.nio.channels..");
  }

  @Test
  void theParserStaysInTheDialect() {
    forbid(LAYERS.subList(0, LAYERS.size() - 1), "net.sf.jsqlparser..");
  }

  @Test
  void onlyAdaptersNeedAFramework() {
    forbid(
        LAYERS,
        "org.hibernate..",
        "jakarta..",
        "org.springframework..",
        "org.flywaydb..",
        "liquibase..",
        "io.micrometer..");
  }

  @Test
  void readingAndCommittingKnowNothingOfTransactionState() {
    forbid(List.of("engine.read", "engine.commit"), INTERNAL + "engine");
    forbid(List.of("engine.read"), INTERNAL + "engine.commit");
  }
}
