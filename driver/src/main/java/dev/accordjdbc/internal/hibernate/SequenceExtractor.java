package dev.accordjdbc.internal.hibernate;

import dev.accordjdbc.internal.catalog.ClusterCatalog;
import dev.accordjdbc.internal.dialect.ddl.SequenceOptions;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.jdbc.JdbcConnection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.hibernate.boot.model.naming.Identifier;
import org.hibernate.boot.model.relational.QualifiedSequenceName;
import org.hibernate.tool.schema.extract.internal.SequenceInformationImpl;
import org.hibernate.tool.schema.extract.spi.ExtractionContext;
import org.hibernate.tool.schema.extract.spi.SequenceInformation;
import org.hibernate.tool.schema.extract.spi.SequenceInformationExtractor;
import org.jspecify.annotations.Nullable;

/** Lists sequences, so that Hibernate can check each increment against its allocation size. */
final class SequenceExtractor implements SequenceInformationExtractor {
  @Override
  public Iterable<SequenceInformation> extractMetadata(ExtractionContext context)
      throws SQLException {
    Identifier schema = context.getDefaultSchema();
    return context
        .getJdbcConnection()
        .unwrap(JdbcConnection.class)
        .withSession(
            session ->
                sequences(
                    session.catalog(),
                    schema == null ? session.keyspace() : schema.getCanonicalName()));
  }

  private static List<SequenceInformation> sequences(
      ClusterCatalog catalog, @Nullable String keyspace) {
    List<SequenceInformation> found = new ArrayList<>();
    for (Table table : keyspace == null ? List.<Table>of() : catalog.tables(keyspace)) {
      SequenceOptions options = catalog.record(table.name()).sequence();
      if (options != null && table.definition().sort() == Table.Sort.SEQUENCE) {
        String name = table.name().name();
        Identifier identifier = new Identifier(name, !name.equals(name.toLowerCase(Locale.ROOT)));
        found.add(
            new SequenceInformationImpl(
                new QualifiedSequenceName(null, null, identifier),
                options.start(),
                options.min(),
                options.max(),
                options.increment()));
      }
    }
    return found;
  }
}
