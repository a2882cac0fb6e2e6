package dev.accordjdbc.internal.engine.read;

import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.datastax.oss.driver.api.core.cql.Row;
import dev.accordjdbc.internal.cluster.Call;
import dev.accordjdbc.internal.cluster.Requests;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.Iterator;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** The pages of one request. At most one page is fetched ahead of the reader. */
final class PagedRows implements StoredRows {
  private final Selection selection;
  private final Call call;
  private final boolean eager;
  private @Nullable CompletionStage<AsyncResultSet> coming;
  private @Nullable AsyncResultSet page;
  private Iterator<Row> rows = Collections.emptyIterator();

  /** An eager one asks for each page as soon as the one before it is begun. */
  PagedRows(Selection selection, CompletionStage<AsyncResultSet> first, Call call, boolean eager) {
    this.selection = selection;
    this.coming = first;
    this.call = call;
    this.eager = eager;
  }

  @Override
  public @Nullable ByteBuffer @Nullable [] next() {
    while (!rows.hasNext()) {
      if (!turnPage()) {
        return null;
      }
    }
    return selection.stored(rows.next());
  }

  boolean awaitsAnotherPage() {
    return !rows.hasNext() && page != null && page.hasMorePages();
  }

  private boolean turnPage() {
    askForNextPage();
    if (coming == null) {
      return false;
    }
    page = Requests.noteWarnings(call.await(coming), call);
    coming = null;
    rows = page.currentPage().iterator();
    if (eager) {
      askForNextPage();
    }
    return true;
  }

  private void askForNextPage() {
    if (coming == null && page != null && page.hasMorePages()) {
      coming = page.fetchNextPage();
    }
  }
}
