package dev.accordjdbc.internal.catalog;

import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.schema.Index;
import dev.accordjdbc.internal.dialect.schema.Table;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table as the schema holds it.
 *
 * @param serverIndexes as the server names them, the driver's own included
 * @param unreadable why the SQL record could not be read, in which case the definition lacks it
 * @param settling whether a migration or an index build is under way, whose end may bring no event
 */
record StoredTable(
    Table.Definition definition,
    SqlRecord record,
    List<Index> serverIndexes,
    @Nullable DbException unreadable,
    boolean settling) {}
