package dev.accordjdbc.internal.options;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;

/**
 * A class file with the Java driver's names changed to those of its relocated copy. Names are only
 * in the constant pool (JVM specification, 4.4), so this reads class files newer than any bytecode
 * library knows.
 */
final class RelocatedClass {
  private static final int TEXT = 1;
  private static final int CLASS = 7;

  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private final List<String> supertypes = new ArrayList<>();
  private final boolean isPublic;
  private boolean namesDriver;

  RelocatedClass(byte[] file) throws IOException {
    DataInputStream in = new DataInputStream(new ByteArrayInputStream(file));
    DataOutputStream out = new DataOutputStream(bytes);
    out.writeLong(in.readLong());
    String[] texts = new String[in.readUnsignedShort()];
    int[] classNames = new int[texts.length];
    out.writeShort(texts.length);
    for (int i = 1; i < texts.length; i++) {
      int tag = in.readUnsignedByte();
      out.write(tag);
      if (tag == TEXT) {
        texts[i] = in.readUTF();
        String moved = RelocatingLoader.relocateTypes(texts[i]);
        namesDriver |= !moved.equals(texts[i]);
        out.writeUTF(moved);
      } else if (tag == CLASS) {
        classNames[i] = in.readUnsignedShort();
        out.writeShort(classNames[i]);
      } else {
        int size = sizeOfConstant(tag);
        out.write(in.readNBytes(size));
        // A long or a double takes two places.
        i += size / Long.BYTES;
      }
    }
    out.write(file, file.length - in.available(), in.available());
    isPublic = Modifier.isPublic(in.readUnsignedShort());
    // Its own name comes before its superclass and its interfaces.
    in.skipNBytes(Short.BYTES);
    supertypes.add(texts[classNames[in.readUnsignedShort()]]);
    for (int left = in.readUnsignedShort(); left > 0; left--) {
      supertypes.add(texts[classNames[in.readUnsignedShort()]]);
    }
  }

  private static int sizeOfConstant(int tag) throws IOException {
    return switch (tag) {
      case 8, 16, 19, 20 -> 2;
      case 15 -> 3;
      case 3, 4, 9, 10, 11, 12, 17, 18 -> 4;
      case 5, 6 -> 8;
      default -> throw new IOException("The class file has a constant of unknown kind " + tag);
    };
  }

  byte[] bytes() {
    return bytes.toByteArray();
  }

  List<String> supertypes() {
    return supertypes;
  }

  boolean isPublic() {
    return isPublic;
  }

  boolean namesDriver() {
    return namesDriver;
  }
}
