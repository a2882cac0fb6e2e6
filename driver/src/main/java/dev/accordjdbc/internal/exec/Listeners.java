package dev.accordjdbc.internal.exec;

import dev.accordjdbc.AccordListener;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.options.Option;
import dev.accordjdbc.internal.options.Settings;
import dev.accordjdbc.internal.options.UserClasses;
import java.util.function.BiConsumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs each event and passes it to the application's listener, which cannot fail a commit. */
public final class Listeners implements AccordListener {
  private static final Logger LOG = LoggerFactory.getLogger("dev.accordjdbc.events");
  private static final Listeners LOG_ONLY = new Listeners(new AccordListener() {});

  /**
   * A listener that is named by its class is made once, so that it can count across connections.
   */
  private static final ClassValue<Listeners> BY_CLASS =
      new ClassValue<>() {
        @Override
        protected Listeners computeValue(Class<?> type) {
          return new Listeners((AccordListener) UserClasses.create(type, "listener"));
        }
      };

  private final AccordListener target;

  private Listeners(AccordListener target) {
    this.target = target;
  }

  public static AccordListener of(Settings settings) {
    Object given = settings.find(Option.LISTENER);
    if (given == null) {
      return LOG_ONLY;
    }
    if (given instanceof AccordListener listener) {
      return new Listeners(listener);
    }
    if (given instanceof String name) {
      return BY_CLASS.get(UserClasses.load(name, AccordListener.class, "listener"));
    }
    throw Failure.CANNOT_CONNECT.because(
        "The listener must be an AccordListener or its class name, not a "
            + given.getClass().getName()
            + ".");
  }

  @Override
  public void onCommit(Commit commit) {
    if (LOG.isDebugEnabled()) {
      LOG.debug(
          "Committed {} rows by {} in {} ms, {} in the request",
          commit.rows(),
          commit.path(),
          commit.elapsed().toMillis(),
          commit.transactions());
    }
    tell(AccordListener::onCommit, commit);
  }

  @Override
  public void onConflict(String table) {
    LOG.debug("Conflict in {}", table);
    tell(AccordListener::onConflict, table);
  }

  @Override
  public void onReplay(String table) {
    LOG.debug("Running statements again on fresh rows of {}", table);
    tell(AccordListener::onReplay, table);
  }

  @Override
  public void onFence(FenceResult result) {
    if (result == FenceResult.UNKNOWN) {
      LOG.warn("The reply to a commit was lost, and its outcome is unknown");
    } else {
      LOG.info("The reply to a commit was lost; its outcome is {}", result);
    }
    tell(AccordListener::onFence, result);
  }

  @Override
  public void onScan(String table) {
    LOG.debug("Scanning {}", table);
    tell(AccordListener::onScan, table);
  }

  @Override
  public void onCopy(String table, long rows) {
    tell((listener, name) -> listener.onCopy(name, rows), table);
  }

  private <T> void tell(BiConsumer<AccordListener, T> method, T event) {
    try {
      method.accept(target, event);
    } catch (Throwable e) {
      // Errors too: one that escaped after a commit would make applied writes look failed.
      LOG.warn("The listener {} failed", target.getClass().getName(), e);
    }
  }
}
