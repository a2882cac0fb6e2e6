package dev.accordjdbc.internal.dialect;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** How every layer below the JDBC shell fails. The shell turns it into an SQLException. */
public class DbException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final Failure failure;

  protected DbException(Failure failure, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.failure = failure;
  }

  public Failure failure() {
    return failure;
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }
}
