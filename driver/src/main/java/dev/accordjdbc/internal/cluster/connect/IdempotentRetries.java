package dev.accordjdbc.internal.cluster.connect;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.config.DriverExecutionProfile;
import com.datastax.oss.driver.api.core.context.DriverContext;
import com.datastax.oss.driver.api.core.retry.RetryDecision;
import com.datastax.oss.driver.api.core.retry.RetryVerdict;
import com.datastax.oss.driver.api.core.session.Request;
import com.datastax.oss.driver.internal.core.retry.DefaultRetryPolicy;

/**
 * Sends only idempotent requests again. The Java driver checks that itself for every error but
 * these two, and a conditional write can meet either after it has been accepted.
 */
final class IdempotentRetries extends DefaultRetryPolicy {
  IdempotentRetries(DriverContext context) {
    super(context, DriverExecutionProfile.DEFAULT_NAME);
  }

  @Override
  public RetryVerdict onReadTimeoutVerdict(
      Request request,
      ConsistencyLevel level,
      int blockFor,
      int received,
      boolean dataPresent,
      int retries) {
    return isIdempotent(request)
        ? super.onReadTimeoutVerdict(request, level, blockFor, received, dataPresent, retries)
        : () -> RetryDecision.RETHROW;
  }

  @Override
  public RetryVerdict onUnavailableVerdict(
      Request request, ConsistencyLevel level, int required, int alive, int retries) {
    return isIdempotent(request)
        ? super.onUnavailableVerdict(request, level, required, alive, retries)
        : () -> RetryDecision.RETHROW;
  }

  private static boolean isIdempotent(Request request) {
    return Boolean.TRUE.equals(request.isIdempotent());
  }
}
