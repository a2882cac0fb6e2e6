package dev.accordjdbc.internal.spring;

import dev.accordjdbc.internal.adapter.Product;
import dev.accordjdbc.internal.dialect.CqlText;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.springframework.data.jdbc.core.dialect.DialectResolver;
import org.springframework.data.jdbc.core.dialect.JdbcArrayColumns;
import org.springframework.data.jdbc.core.dialect.JdbcDialect;
import org.springframework.data.relational.core.dialect.AbstractDialect;
import org.springframework.data.relational.core.dialect.AnsiDialect;
import org.springframework.data.relational.core.dialect.Dialect;
import org.springframework.data.relational.core.dialect.IdGeneration;
import org.springframework.data.relational.core.dialect.LimitClause;
import org.springframework.data.relational.core.dialect.LockClause;
import org.springframework.data.relational.core.sql.IdentifierProcessing;
import org.springframework.jdbc.core.ConnectionCallback;
import org.springframework.jdbc.core.JdbcOperations;

/** Gives Spring Data JDBC its dialect. */
public final class DataJdbcDialectProvider implements DialectResolver.JdbcDialectProvider {
  @Override
  public Optional<Dialect> getDialect(JdbcOperations operations) {
    ConnectionCallback<Boolean> isOurs = Product::ownsConnection;
    return Boolean.TRUE.equals(operations.execute(isOurs))
        ? Optional.of(new DataJdbcDialect())
        : Optional.empty();
  }

  /** Written out, because the library's own factory differs in signature between 3.5 and 4. */
  private static final class LowerCaseNames implements IdentifierProcessing {
    @Override
    public String quote(String identifier) {
      return CqlText.name(identifier);
    }

    @Override
    public String standardizeLetterCase(String identifier) {
      return identifier.toLowerCase(Locale.ROOT);
    }
  }

  /** Standard SQL with names in lower case. */
  private static final class DataJdbcDialect extends AbstractDialect implements JdbcDialect {
    private static final IdentifierProcessing NAMES = new LowerCaseNames();

    @Override
    public IdentifierProcessing getIdentifierProcessing() {
      return NAMES;
    }

    @Override
    public LimitClause limit() {
      return AnsiDialect.INSTANCE.limit();
    }

    @Override
    public LockClause lock() {
      return AnsiDialect.INSTANCE.lock();
    }

    @Override
    public JdbcArrayColumns getArraySupport() {
      return JdbcArrayColumns.Unsupported.INSTANCE;
    }

    @Override
    public IdGeneration getIdGeneration() {
      return IdGeneration.create(NAMES);
    }

    @Override
    public Set<Class<?>> simpleTypes() {
      return Set.of(UUID.class);
    }
  }
}
