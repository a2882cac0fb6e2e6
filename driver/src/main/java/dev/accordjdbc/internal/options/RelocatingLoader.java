package dev.accordjdbc.internal.options;

import com.datastax.oss.driver.api.core.CqlSession;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Modifier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Lets classes that were compiled against the Java driver run on the relocated copy of it in the
 * self-contained jar, by defining copies of them that use its names.
 *
 * <p>A class that is not public is copied too, or the copies could not reach it. All others stay
 * the application's own, so the values of a codec are the classes that the application holds.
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
      byte[] copy = copyOf(name);
      return copy == null
          ? super.loadClass(name, resolve)
          : defineClass(name, copy, 0, copy.length);
    }
  }

  private byte @Nullable [] copyOf(String name) throws ClassNotFoundException {
    String file = name.replace('.', '/') + ".class";
    if (getPlatformClassLoader().getResource(file) != null) {
      return null;
    }
    try (InputStream in = getParent().getResourceAsStream(file)) {
      return in == null ? null : rewrite(new DataInputStream(new BufferedInputStream(in)));
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }

  /**
   * The class with the new names, or null if it needs no copy. Names are only in the constant pool
   * (JVM specification, 4.4), so this works on class files newer than any bytecode library knows.
   */
  private static byte @Nullable [] rewrite(DataInputStream in) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    out.writeLong(in.readLong());
    int constants = in.readUnsignedShort();
    out.writeShort(constants);
    boolean usesDriver = false;
    for (int i = 1; i < constants; i++) {
      int tag = in.readUnsignedByte();
      out.write(tag);
      if (tag == 1) {
        String text = in.readUTF();
        String moved = DRIVER_TYPE.matcher(text).replaceAll(RELOCATED_TYPE);
        usesDriver |= !moved.equals(text);
        out.writeUTF(moved);
      } else {
        int size = sizeOfConstant(tag);
        out.write(in.readNBytes(size));
        // A long or a double takes two places.
        i += size / Long.BYTES;
      }
    }
    int access = in.readUnsignedShort();
    out.writeShort(access);
    in.transferTo(out);
    return usesDriver || !Modifier.isPublic(access) ? bytes.toByteArray() : null;
  }

  private static int sizeOfConstant(int tag) throws IOException {
    return switch (tag) {
      case 7, 8, 16, 19, 20 -> 2;
      case 15 -> 3;
      case 3, 4, 9, 10, 11, 12, 17, 18 -> 4;
      case 5, 6 -> 8;
      default -> throw new IOException("The class file has a constant of unknown kind " + tag);
    };
  }
}
