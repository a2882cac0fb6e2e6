package dev.accordjdbc.internal.options;

import static java.util.Objects.requireNonNullElse;

import com.datastax.oss.driver.api.core.CqlSession;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.accordjdbc.internal.dialect.Failure;
import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The application's classes that options and the configuration file name. */
public final class UserClasses {
  private static final LoadingCache<ClassLoader, ClassLoader> RELOCATING =
      Caffeine.newBuilder()
          .weakKeys()
          .weakValues()
          .executor(Runnable::run)
          .build(RelocatingLoader::new);

  private UserClasses() {}

  /**
   * Finds a class without initializing it: a URL must not run the code of one that is of another
   * type.
   *
   * @param role what the class is for, in a word for messages
   */
  public static <T> Class<? extends T> load(String name, Class<T> type, String role) {
    Throwable failure = null;
    for (ClassLoader loader :
        Arrays.asList(
            Thread.currentThread().getContextClassLoader(), UserClasses.class.getClassLoader())) {
      try {
        Class<?> found =
            Class.forName(
                RelocatingLoader.relocate(name),
                false,
                isOfJavaDriver(type) ? linking(loader) : loader);
        if (!type.isAssignableFrom(found)) {
          throw Failure.CANNOT_CONNECT.because(
              "The "
                  + role
                  + " class "
                  + name
                  + " does not implement "
                  + type.getSimpleName()
                  + ".");
        }
        return found.asSubclass(type);
      } catch (ClassNotFoundException | LinkageError e) {
        failure = failure instanceof LinkageError ? failure : e;
      }
    }
    throw Failure.CANNOT_CONNECT.because(
        "The "
            + role
            + " class "
            + name
            + ", or one that it needs, is not on the class path: "
            + failure
            + ".",
        failure);
  }

  public static <T> T create(Class<T> type, String role) {
    try {
      return type.getConstructor().newInstance();
    } catch (InvocationTargetException | LinkageError e) {
      Throwable cause = requireNonNullElse(e.getCause(), e);
      throw Failure.CANNOT_CONNECT.because(
          "Cannot create the " + role + " " + type.getName() + ": " + describe(cause), cause);
    } catch (ReflectiveOperationException e) {
      throw Failure.CANNOT_CONNECT.because(
          "Cannot create the "
              + role
              + " "
              + type.getName()
              + ". It must be a public class with a public constructor that takes nothing.",
          e);
    }
  }

  /** What such a class threw, with the remedy where the self-contained jar may be the cause. */
  public static String describe(Throwable thrown) {
    return thrown
        + (thrown instanceof LinkageError && !RelocatingLoader.PREFIX.isEmpty()
            ? ". The self-contained jar runs a copy of the class, which can use only the public members of your public classes and only the Java driver's own types. Use the Maven artifact dev.accordjdbc:accord-jdbc instead."
            : ".");
  }

  /** Where the Java driver is to find the auth provider and the policies that its file names. */
  public static @Nullable ClassLoader forJavaDriver() {
    return linking(CqlSession.class.getClassLoader());
  }

  public static boolean isOfJavaDriver(Class<?> type) {
    return type.getName().startsWith(CqlSession.class.getPackageName());
  }

  /** Whether it is the self-contained jar's copy of a class, and so not the application's own. */
  public static boolean isCopy(Class<?> type) {
    return type.getClassLoader() instanceof RelocatingLoader;
  }

  private static @Nullable ClassLoader linking(@Nullable ClassLoader loader) {
    return loader == null || RelocatingLoader.PREFIX.isEmpty() ? loader : RELOCATING.get(loader);
  }
}
