package dev.accordjdbc.internal.jdbc;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.sql.CallableStatement;
import java.sql.Wrapper;
import org.jspecify.annotations.Nullable;

/**
 * A CallableStatement in front of a prepared one, for tools that run {@code call current_schema}
 * that way. All that the interface adds concerns stored procedures and is refused, so a proxy
 * stands in for over a hundred identical methods.
 */
final class CallableFace implements InvocationHandler {
  private final JdbcPreparedStatement statement;

  private CallableFace(JdbcPreparedStatement statement) {
    this.statement = statement;
  }

  static CallableStatement of(JdbcPreparedStatement statement) {
    CallableStatement face =
        (CallableStatement)
            java.lang.reflect.Proxy.newProxyInstance(
                CallableFace.class.getClassLoader(),
                new Class<?>[] {CallableStatement.class},
                new CallableFace(statement));
    statement.face = face;
    return face;
  }

  @Override
  public @Nullable Object invoke(Object face, Method method, Object[] arguments) throws Throwable {
    if (method.getDeclaringClass() == CallableStatement.class) {
      throw Refusal.PROCEDURES.error();
    }
    if (method.getName().equals("equals")) {
      return face == arguments[0];
    }
    if (method.getDeclaringClass() == Wrapper.class
        && arguments[0] instanceof Class<?> type
        && type.isInstance(face)) {
      return method.getName().equals("unwrap") ? face : true;
    }
    try {
      return method.invoke(statement, arguments);
    } catch (InvocationTargetException e) {
      throw e.getTargetException();
    }
  }
}
