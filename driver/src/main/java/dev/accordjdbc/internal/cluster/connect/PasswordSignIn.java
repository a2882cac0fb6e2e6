package dev.accordjdbc.internal.cluster.connect;

import com.datastax.oss.driver.api.core.auth.PlainTextAuthProviderBase;
import com.datastax.oss.driver.api.core.metadata.EndPoint;

/** Signs in with a name and a password, which may be empty: tools often send a name alone. */
final class PasswordSignIn extends PlainTextAuthProviderBase {
  private final String user;
  private final String password;

  PasswordSignIn(String user, String password) {
    super("accord-jdbc");
    this.user = user;
    this.password = password;
  }

  @Override
  protected Credentials getCredentials(EndPoint endPoint, String serverAuthenticator) {
    return new Credentials(user.toCharArray(), password.toCharArray());
  }
}
