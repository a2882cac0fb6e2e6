package dev.accordjdbc.internal.options;

import com.datastax.oss.driver.api.core.CqlSession;
import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Lets classes that were compiled against the Java driver run on the relocated copy of it in the
 * self-contained jar, by defining copies of them that use its names.
 *
 * <p>A class that is not public is copied too, or the copies could not reach it. All others stay
 * the application's own, as the values of a codec must.
 */
final class RelocatingLoader extends ClassLoader {
  private static final String SESSION = CqlSession.class.getName();

  /** What the build put before the Java driver's packages: empty but in the self-contained jar. */
  static final String PREFIX = SESSION.substring(0, SESSION.indexOf("com."));

  private static final Pattern DRIVER_TYPE = Pattern.compile("(^|L)(com/datastax/(?:oss|dse)/)");
  private static final String RELOCATED_TYPE = "$1" + PREFIX.replace('.', '/') + "$2";

  RelocatingLoader(ClassLoader parent) {
    super(parent);
  }

  /** The name here of a class of the Java driver. Any other name stays as it is. */
  static String relocate(String className) {
    return DRIVER_TYPE.matcher(className.replace('.', '/')).lookingAt()
        ? PREFIX + className
        : className;
  }

  /** The same for the types in a name or descriptor, as a class file writes them. */
  static String relocateTypes(String text) {
    return DRIVER_TYPE.matcher(text).replaceAll(RELOCATED_TYPE);
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (name.startsWith(PREFIX)) {
      return Class.forName(name, false, CqlSession.class.getClassLoader());
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> known = findLoadedClass(name);
      if (known != null) {
        return known;
      }
      RelocatedClass file = read(name);
      if (file == null || (file.isPublic() && !usesDriver(file))) {
        return super.loadClass(name, resolve);
      }
      byte[] copy = file.bytes();
      return defineClass(name, copy, 0, copy.length);
    }
  }

  private boolean usesDriver(@Nullable RelocatedClass file) throws ClassNotFoundException {
    if (file == null || file.namesDriver()) {
      return file != null;
    }
    for (String supertype : file.supertypes()) {
      if (usesDriver(read(supertype))) {
        return true;
      }
    }
    return false;
  }

  /** Null for a class of the JDK, and for one that is missing. */
  private @Nullable RelocatedClass read(String name) throws ClassNotFoundException {
    String file = name.replace('.', '/') + ".class";
    if (getPlatformClassLoader().getResource(file) != null) {
      return null;
    }
    try (InputStream in = getParent().getResourceAsStream(file)) {
      return in == null ? null : new RelocatedClass(in.readAllBytes());
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }
}
