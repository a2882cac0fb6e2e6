package dev.accordjdbc.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;

/** Keeps checked exceptions out of the API, so that it can be used in field initializers. */
final class Unchecked {
  private Unchecked() {}

  interface Work<T> {
    T get() throws IOException, InterruptedException;
  }

  static <T> T get(Work<T> work) {
    try {
      return work.get();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("Interrupted while waiting for Cassandra", e);
    }
  }
}
