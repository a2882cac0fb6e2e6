package dev.accordjdbc.internal.exec.ddl;

import dev.accordjdbc.internal.catalog.ClusterCatalog;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.ddl.Ddl;
import dev.accordjdbc.internal.dialect.ddl.DdlParser;
import dev.accordjdbc.internal.dialect.schema.TableName;
import dev.accordjdbc.internal.dialect.text.StatementText;
import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.exec.Command;
import dev.accordjdbc.internal.exec.Invocation;
import dev.accordjdbc.internal.exec.Result;
import dev.accordjdbc.internal.exec.Session;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Recognises DDL, in SQL or CQL, and hands each statement to the class that runs it. */
public final class DdlCommands {
  private DdlCommands() {}

  public static @Nullable Command recognise(StatementText text) {
    return DdlParser.recognises(text)
        ? (session, invocation) -> execute(text, session, invocation)
        : null;
  }

  private static Result execute(StatementText text, Session session, Invocation invocation) {
    invocation.requireCountWanted();
    session.checkWritable();
    Ddl ddl = DdlParser.parse(text, session.keyspace(), new TypeLookup(session.catalog()));
    if (session.hasPendingWrites() && !(ddl instanceof Ddl.Truncate)) {
      throw Failure.TRANSACTION_STATE.because(
          "A schema change cannot be part of a transaction, and this one has pending writes. Commit or roll back first.");
    }
    try (Schema schema = new Schema(session, invocation.call())) {
      run(ddl, schema);
    }
    return Result.Count.ZERO;
  }

  private static void run(Ddl ddl, Schema schema) {
    if (ddl instanceof Ddl.Cql cql) {
      schema.runAsWritten(cql);
    } else if (ddl instanceof Ddl.CreateTable create) {
      new TableCreation(schema).create(create);
    } else if (ddl instanceof Ddl.CopyTable copy) {
      new TableCopies(schema).createLike(copy);
    } else if (ddl instanceof Ddl.CreateTableAs create) {
      new TableCopies(schema).createAs(create);
    } else if (ddl instanceof Ddl.AlterTable alter) {
      new TableAlteration(schema, alter.name()).run(alter);
    } else if (ddl instanceof Ddl.Comment comment) {
      new TableAlteration(schema, comment.table()).comment(comment.column(), comment.text());
    } else if (ddl instanceof Ddl.CreateIndex create) {
      new IndexChanges(schema).create(create);
    } else if (ddl instanceof Ddl.DropIndex drop) {
      new IndexChanges(schema).drop(drop);
    } else if (ddl instanceof Ddl.CreateSequence create) {
      new SequenceChanges(schema).create(create);
    } else if (ddl instanceof Ddl.AlterSequence alter) {
      new SequenceChanges(schema).alter(alter.name(), alter.ifExists(), alter.clauses());
    } else if (ddl instanceof Ddl.CreateView create) {
      new Views(schema).create(create);
    } else if (ddl instanceof Ddl.Drop drop) {
      new Dropping(schema).drop(drop);
    } else if (ddl instanceof Ddl.Truncate truncate) {
      new Truncation(schema).truncate(truncate);
    } else if (ddl instanceof Ddl.CreateSchema create) {
      new KeyspaceChanges(schema).create(create);
    } else {
      new KeyspaceChanges(schema).drop((Ddl.DropSchema) ddl);
    }
  }

  /** Reads a keyspace's user-defined types once for a statement, and only if it asks. */
  private static final class TypeLookup implements Function<TableName, @Nullable DataType> {
    private final ClusterCatalog catalog;
    private final Map<String, List<DataType>> types = new HashMap<>();

    TypeLookup(ClusterCatalog catalog) {
      this.catalog = catalog;
    }

    @Override
    public @Nullable DataType apply(TableName name) {
      return types.computeIfAbsent(name.keyspace(), catalog::userTypes).stream()
          .filter(type -> type.name().equals(name.name()))
          .findFirst()
          .orElse(null);
    }
  }
}
