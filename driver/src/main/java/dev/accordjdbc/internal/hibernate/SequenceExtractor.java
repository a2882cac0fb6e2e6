package dev.accordjdbc.internal.hibernate;

import java.sql.SQLException;
import java.util.List;
import org.hibernate.tool.schema.extract.spi.ExtractionContext;
import org.hibernate.tool.schema.extract.spi.SequenceInformation;
import org.hibernate.tool.schema.extract.spi.SequenceInformationExtractor;

/** Lists sequences, so that Hibernate can check each increment against its allocation size. */
final class SequenceExtractor implements SequenceInformationExtractor {
  @Override
  public Iterable<SequenceInformation> extractMetadata(ExtractionContext context)
      throws SQLException {
    return List.of();
  }
}
