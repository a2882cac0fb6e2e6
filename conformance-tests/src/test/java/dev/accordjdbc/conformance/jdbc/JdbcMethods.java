package dev.accordjdbc.conformance.jdbc;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.sql.JDBCType;
import java.sql.SQLType;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;

/** Calls every method of a JDBC interface, for tests that must not miss one. */
final class JdbcMethods {
  private static final Map<Class<?>, Object> PLAIN =
      Map.ofEntries(
          Map.entry(boolean.class, false),
          Map.entry(byte.class, (byte) 1),
          Map.entry(short.class, (short) 1),
          Map.entry(int.class, 1),
          Map.entry(long.class, 1L),
          Map.entry(float.class, 1f),
          Map.entry(double.class, 1d),
          Map.entry(String.class, "a"),
          Map.entry(Class.class, String.class),
          Map.entry(Map.class, Map.of("a", String.class)),
          Map.entry(Properties.class, new Properties()),
          Map.entry(SQLType.class, JDBCType.INTEGER));

  private JdbcMethods() {}

  /** Small values where the type has one, and otherwise null. */
  static Object[] plainArguments(Method method) {
    return Stream.of(method.getParameterTypes()).map(PLAIN::get).toArray();
  }

  /** What the method throws when called with plain arguments, or null. */
  static Throwable failureOf(Method method, Object target) {
    try {
      method.invoke(target, plainArguments(method));
      return null;
    } catch (InvocationTargetException e) {
      return e.getCause();
    } catch (IllegalAccessException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }
}
