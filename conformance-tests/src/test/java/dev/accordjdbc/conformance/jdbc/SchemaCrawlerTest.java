package dev.accordjdbc.conformance.jdbc;

import static dev.accordjdbc.conformance.Sql.execute;
import static org.assertj.core.api.Assertions.assertThat;

import dev.accordjdbc.testkit.CassandraExtension;
import java.io.StringWriter;
import java.sql.Connection;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import schemacrawler.inclusionrule.RegularExpressionInclusionRule;
import schemacrawler.schemacrawler.LimitOptionsBuilder;
import schemacrawler.schemacrawler.LoadOptionsBuilder;
import schemacrawler.schemacrawler.SchemaCrawlerOptionsBuilder;
import schemacrawler.schemacrawler.SchemaInfoLevelBuilder;
import schemacrawler.tools.executable.SchemaCrawlerExecutable;
import schemacrawler.tools.options.OutputOptionsBuilder;
import us.fatehi.utility.datasource.DatabaseConnectionSources;
import us.fatehi.utility.datasource.MultiUseUserCredentials;

/** SchemaCrawler, which reads nearly all of DatabaseMetaData, documents a keyspace. */
class SchemaCrawlerTest {
  @RegisterExtension static CassandraExtension db = CassandraExtension.accord();

  /** Held, because java.util.logging forgets the level of a logger that nobody refers to. */
  private static final List<Logger> LOGGERS =
      List.of(Logger.getLogger("schemacrawler"), Logger.getLogger("us.fatehi"));

  @BeforeAll
  static void quieten() {
    LOGGERS.forEach(logger -> logger.setLevel(Level.WARNING));
  }

  @Test
  void documentsTablesKeysIndexesAndViews() throws Exception {
    try (Connection connection = db.connect()) {
      execute(
          connection,
          "CREATE TABLE customer (id int PRIMARY KEY, email varchar(40) NOT NULL CONSTRAINT one_email UNIQUE, tags set<text>)",
          "CREATE TABLE invoice (id uuid PRIMARY KEY, total decimal(10, 2), customer_id int CONSTRAINT of_customer REFERENCES customer ON DELETE CASCADE)",
          "CREATE INDEX by_total ON invoice (total)",
          "CREATE VIEW emails AS SELECT email FROM customer");

      assertThat(document().replaceAll(" +", " "))
          .contains(
              db.keyspace() + ".customer [table]",
              db.keyspace() + ".emails [view]",
              "email varchar(40) not null",
              "total decimal(10, 2)",
              "tags set<text>",
              "customer_pkey [primary key]",
              "one_email [unique index]",
              "by_total [non-unique index]",
              "of_customer [foreign key, on update no action, on delete cascade]");
    }
  }

  private static String document() {
    StringWriter text = new StringWriter();
    SchemaCrawlerExecutable crawler = new SchemaCrawlerExecutable("schema");
    crawler.setSchemaCrawlerOptions(
        SchemaCrawlerOptionsBuilder.newSchemaCrawlerOptions()
            .withLimitOptions(
                LimitOptionsBuilder.builder()
                    .includeSchemas(new RegularExpressionInclusionRule(db.keyspace()))
                    .toOptions())
            .withLoadOptions(
                LoadOptionsBuilder.builder()
                    .withSchemaInfoLevel(SchemaInfoLevelBuilder.maximum())
                    .toOptions()));
    crawler.setOutputOptions(
        OutputOptionsBuilder.builder()
            .withOutputFormatValue("text")
            .withOutputWriter(text)
            .toOptions());
    crawler.setDataSource(
        DatabaseConnectionSources.newDatabaseConnectionSource(
            db.url(), new MultiUseUserCredentials()));
    crawler.execute();
    return text.toString();
  }
}
