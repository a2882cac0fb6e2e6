package dev.accordjdbc.frameworks;

import dev.accordjdbc.CommitUnknownException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.sql.DataSource;
import org.springframework.jdbc.datasource.DelegatingDataSource;

/** Reports a commit that did apply as unknown, to show what each framework makes of that. */
public final class LostReplies extends DelegatingDataSource {
  private final AtomicBoolean armed = new AtomicBoolean();

  public LostReplies(DataSource target) {
    super(target);
  }

  public void loseNext() {
    armed.set(true);
  }

  @Override
  public Connection getConnection() throws SQLException {
    Connection connection = super.getConnection();
    InvocationHandler handler =
        (proxy, method, arguments) -> {
          Object result;
          try {
            result = method.invoke(connection, arguments);
          } catch (InvocationTargetException e) {
            throw e.getCause();
          }
          if (method.getName().equals("commit") && armed.getAndSet(false)) {
            throw new CommitUnknownException("The reply was lost", null);
          }
          return result;
        };
    return (Connection)
        java.lang.reflect.Proxy.newProxyInstance(
            getClass().getClassLoader(), new Class<?>[] {Connection.class}, handler);
  }
}
