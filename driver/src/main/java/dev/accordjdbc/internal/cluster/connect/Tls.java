package dev.accordjdbc.internal.cluster.connect;

import static java.util.Objects.requireNonNullElse;

import com.datastax.oss.driver.api.core.ssl.ProgrammaticSslEngineFactory;
import com.datastax.oss.driver.api.core.ssl.SslEngineFactory;
import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.options.Option;
import dev.accordjdbc.internal.options.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.KeyStoreException;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/** TLS from the options, or from the JVM's javax.net.ssl properties where they name no store. */
final class Tls {
  private Tls() {}

  static boolean isAskedFor(Settings settings) {
    Boolean enabled = settings.find(Option.ENABLE_SSL);
    if (namesStore(settings)) {
      return !Boolean.FALSE.equals(enabled);
    }
    return Boolean.TRUE.equals(enabled)
        && !settings.driverConfig().hasPath("advanced.ssl-engine-factory.class");
  }

  static SslEngineFactory engines(Settings settings) {
    try {
      SSLContext context =
          namesStore(settings) ? SSLContext.getInstance("TLS") : SSLContext.getDefault();
      if (namesStore(settings)) {
        context.init(keys(settings), trust(settings), null);
      }
      // No reverse look-up: whoever controls DNS could then choose the name that is checked.
      return new ProgrammaticSslEngineFactory(
          context, null, settings.get(Option.HOSTNAME_VERIFICATION), false);
    } catch (GeneralSecurityException e) {
      throw Failure.CANNOT_CONNECT.because("Cannot set up TLS: " + e.getMessage(), e);
    }
  }

  private static boolean namesStore(Settings settings) {
    return settings.find(Option.TRUST_STORE) != null || settings.find(Option.KEY_STORE) != null;
  }

  private static KeyManager @Nullable [] keys(Settings settings) {
    Path file = settings.find(Option.KEY_STORE);
    if (file == null) {
      return null;
    }
    char[] password =
        requireNonNullElse(settings.find(Option.KEY_STORE_PASSWORD), "").toCharArray();
    try {
      KeyManagerFactory factory =
          KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
      factory.init(KeyStore.getInstance(file.toFile(), password), password);
      return factory.getKeyManagers();
    } catch (GeneralSecurityException | IOException | IllegalArgumentException e) {
      throw unreadable(Option.KEY_STORE, file, e);
    }
  }

  private static TrustManager @Nullable [] trust(Settings settings) {
    Path file = settings.find(Option.TRUST_STORE);
    if (file == null) {
      return null;
    }
    String password = settings.find(Option.TRUST_STORE_PASSWORD);
    try {
      KeyStore store;
      try {
        store =
            KeyStore.getInstance(file.toFile(), password == null ? null : password.toCharArray());
      } catch (KeyStoreException notAStore) {
        store = certificates(file);
      }
      if (store.size() == 0) {
        throw new KeyStoreException("it holds no certificate that can be read");
      }
      TrustManagerFactory factory =
          TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      factory.init(store);
      return factory.getTrustManagers();
    } catch (GeneralSecurityException | IOException | IllegalArgumentException e) {
      throw unreadable(Option.TRUST_STORE, file, e);
    }
  }

  private static KeyStore certificates(Path pem) throws GeneralSecurityException, IOException {
    KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
    store.load(null, null);
    try (InputStream in = Files.newInputStream(pem)) {
      for (Certificate certificate :
          CertificateFactory.getInstance("X.509").generateCertificates(in)) {
        store.setCertificateEntry("certificate" + store.size(), certificate);
      }
    }
    return store;
  }

  private static DbException unreadable(Option<Path> option, Path file, Exception cause) {
    return Failure.CANNOT_CONNECT.because(
        "Cannot read the "
            + option
            + " "
            + file
            + ": "
            + cause.getMessage()
            + ". Check the file and "
            + option
            + "Password.",
        cause);
  }
}
