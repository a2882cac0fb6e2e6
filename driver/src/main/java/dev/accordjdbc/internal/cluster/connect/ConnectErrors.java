package dev.accordjdbc.internal.cluster.connect;

import com.datastax.oss.driver.api.core.AllNodesFailedException;
import com.datastax.oss.driver.api.core.DriverTimeoutException;
import com.datastax.oss.driver.api.core.auth.AuthenticationException;
import com.datastax.oss.driver.api.core.connection.ClosedConnectionException;
import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.options.Option;
import dev.accordjdbc.internal.options.Settings;
import dev.accordjdbc.internal.options.UserClasses;
import io.netty.channel.ConnectTimeoutException;
import java.net.ConnectException;
import java.net.SocketException;
import java.nio.channels.ClosedChannelException;
import java.nio.file.Path;
import java.security.cert.CertPathBuilderException;
import java.security.cert.CertPathValidatorException;
import java.security.cert.CertificateException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.concurrent.CompletionException;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;

/**
 * Finds the real cause of a failure to connect, which the Java driver buries several levels deep.
 */
final class ConnectErrors {
  private ConnectErrors() {}

  static DbException explain(Throwable error, Settings settings) {
    Throwable cause =
        error instanceof CompletionException && error.getCause() != null ? error.getCause() : error;
    if (cause instanceof DbException known) {
      return known;
    }
    if (!(cause instanceof AllNodesFailedException failed)) {
      Path bundle = settings.find(Option.SECURE_CONNECT_BUNDLE);
      String how = bundle == null ? "" : " with the secureConnectBundle " + bundle;
      return Failure.CANNOT_CONNECT.because(
          "Cannot connect" + how + ": " + cause.getMessage() + remedy(cause), cause);
    }
    Optional<AuthenticationException> refused =
        first(
            chain(failed.getAllErrors().values().stream().flatMap(List::stream).toList()),
            AuthenticationException.class);
    if (refused.isPresent()) {
      return Failure.AUTHENTICATION.because(signInFailure(refused.get(), settings), cause);
    }
    StringJoiner reasons = new StringJoiner("; ", "Cannot connect to ", ".");
    failed
        .getAllErrors()
        .forEach(
            (node, errors) ->
                reasons.add(
                    node.getEndPoint().toString().replaceFirst("^/", "")
                        + ": "
                        + reason(chain(errors), settings)));
    return Failure.CANNOT_CONNECT.because(reasons.toString(), cause);
  }

  private static String remedy(Throwable cause) {
    String message = String.valueOf(cause.getMessage());
    if (message.contains("local DC")) {
      return " Set localDatacenter.";
    }
    if (message.contains("Can't find class")) {
      return ". Put that class, and the libraries that it needs, on the class path beside this driver.";
    }
    return first(chain(List.of(cause)), LinkageError.class)
        .map(error -> ". " + UserClasses.describe(error))
        .orElse("");
  }

  private static String signInFailure(AuthenticationException error, Settings settings) {
    if (settings.find(Option.USER) == null
        && !settings.driverConfig().hasPath("advanced.auth-provider.class")) {
      return "The cluster requires a sign-in. Set the options user and password.";
    }
    return "The sign-in was refused. Check the options user and password. " + error.getMessage();
  }

  private static String reason(List<Throwable> chain, Settings settings) {
    String root = String.valueOf(chain.get(chain.size() - 1).getMessage());
    if (has(chain, CertPathBuilderException.class)
        || has(chain, CertPathValidatorException.class)) {
      return "its certificate is not trusted ("
          + root
          + "). Name its issuer's certificate with trustStore";
    }
    Optional<CertificateException> certificate = first(chain, CertificateException.class);
    if (certificate.isPresent()) {
      return "its certificate was refused ("
          + certificate.get().getMessage()
          + "). Connect by a name or address that it lists; see hostnameVerification";
    }
    Optional<SSLException> handshake = first(chain, SSLException.class);
    if (handshake.isPresent()) {
      return "the TLS handshake failed ("
          + String.valueOf(handshake.get().getMessage()).replaceFirst("(?s): [0-9a-f]{16,}.*", "")
          + "). "
          + tlsHint(settings);
    }
    if (has(chain, ConnectTimeoutException.class) || has(chain, DriverTimeoutException.class)) {
      return "no answer within the connectTimeout of "
          + settings.get(Option.CONNECT_TIMEOUT).toMillis()
          + " ms. Check that this is Cassandra's CQL port";
    }
    if (has(chain, ConnectException.class)) {
      return "connection refused. Check the host and port, and that Cassandra is running";
    }
    if (has(chain, ClosedConnectionException.class)
        || has(chain, ClosedChannelException.class)
        || has(chain, SocketException.class)) {
      return "the connection was closed (" + root + "). " + tlsHint(settings);
    }
    return first(chain, LinkageError.class).map(UserClasses::describe).orElse(root);
  }

  private static String tlsHint(Settings settings) {
    return Tls.isAskedFor(settings)
        ? "Check that this port uses TLS, and set keyStore if the node asks for a client certificate"
        : "Check that this is Cassandra's CQL port, and set enableSsl=true if it uses TLS";
  }

  /** The errors with all their causes and suppressed errors. */
  private static List<Throwable> chain(List<Throwable> errors) {
    List<Throwable> chain = new ArrayList<>(errors);
    for (int i = 0; i < chain.size(); i++) {
      Throwable error = chain.get(i);
      Stream.concat(Stream.of(error.getSuppressed()), Stream.ofNullable(error.getCause()))
          .filter(next -> !chain.contains(next))
          .forEach(chain::add);
    }
    return chain;
  }

  private static boolean has(List<Throwable> chain, Class<? extends Throwable> type) {
    return first(chain, type).isPresent();
  }

  private static <T> Optional<T> first(List<Throwable> chain, Class<T> type) {
    return chain.stream().filter(type::isInstance).map(type::cast).findFirst();
  }
}
