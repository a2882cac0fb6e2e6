package dev.accordjdbc.testkit;

import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value that is made on first use. */
final class Lazy<T> {
  private final Supplier<T> factory;
  private final ReentrantLock lock = new ReentrantLock();
  private volatile @Nullable T value;

  Lazy(Supplier<T> factory) {
    this.factory = factory;
  }

  T get() {
    lock.lock();
    try {
      T present = value;
      if (present == null) {
        present = factory.get();
        value = present;
      }
      return present;
    } finally {
      lock.unlock();
    }
  }

  /** Forgets and returns the value, without waiting for one that is being made. */
  Optional<T> take() {
    Optional<T> taken = Optional.ofNullable(value);
    value = null;
    return taken;
  }
}
