package dev.accordjdbc.internal.dialect.function;

import static dev.accordjdbc.internal.dialect.type.DataType.BIGINT;
import static dev.accordjdbc.internal.dialect.type.DataType.BLOB;
import static dev.accordjdbc.internal.dialect.type.DataType.INT;
import static dev.accordjdbc.internal.dialect.type.DataType.TEXT;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.type.Bytes;
import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.dialect.type.ValueText;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;

/** Functions of blobs, and of text as its UTF-8 bytes. */
final class ByteFunctions {
  private ByteFunctions() {}

  static void addTo(Library library) {
    for (DataType type : List.of(TEXT, BLOB)) {
      library.define("octet_length", type).returns(INT, a -> bytes(a).length);
      library.define("bit_length", type).returns(BIGINT, a -> (long) Byte.SIZE * bytes(a).length);
      library.define("md5", type).returns(TEXT, a -> HexFormat.of().formatHex(digest("MD5", a)));
      library.define("sha256", type).returns(BLOB, a -> ByteBuffer.wrap(digest("SHA-256", a)));
    }
    library.define("length", BLOB).returns(INT, a -> a.bytes(0).remaining());
    library.define("||", BLOB, BLOB).returns(BLOB, a -> concat(a.bytes(0), a.bytes(1)));
    library.define("substring substr", BLOB, INT).optional(INT).returns(BLOB, ByteFunctions::slice);
    library
        .define("encode", BLOB, TEXT)
        .returns(
            TEXT,
            a ->
                isHex(a.text(1))
                    ? Bytes.toHex(a.bytes(0))
                    : Base64.getEncoder().encodeToString(bytes(a)));
    library.define("decode", TEXT, TEXT).returns(BLOB, a -> decode(a.text(0), a.text(1)));
  }

  private static byte[] bytes(Arguments a) {
    return a.get(0) instanceof String text ? text.getBytes(UTF_8) : Bytes.toArray(a.bytes(0));
  }

  private static byte[] digest(String algorithm, Arguments a) {
    try {
      return MessageDigest.getInstance(algorithm).digest(bytes(a));
    } catch (NoSuchAlgorithmException e) {
      throw Failure.NOT_SUPPORTED.because("This JVM does not provide " + algorithm + ".", e);
    }
  }

  private static ByteBuffer concat(ByteBuffer a, ByteBuffer b) {
    TextFunctions.checkLength((long) a.remaining() + b.remaining());
    return ByteBuffer.allocate(a.remaining() + b.remaining())
        .put(a.duplicate())
        .put(b.duplicate())
        .flip();
  }

  private static ByteBuffer slice(Arguments a) {
    ByteBuffer bytes = a.bytes(0);
    long start = Math.max(a.whole(1) - 1, 0);
    long end = Math.min(TextFunctions.substringEnd(a), bytes.remaining());
    return start >= end
        ? ByteBuffer.allocate(0)
        : bytes.slice(bytes.position() + (int) start, (int) (end - start));
  }

  private static ByteBuffer decode(String text, String format) {
    try {
      return ByteBuffer.wrap(
          isHex(format)
              ? HexFormat.of().parseHex(text)
              : Base64.getDecoder().decode(text.replaceAll("\\s", "")));
    } catch (IllegalArgumentException e) {
      throw Failure.INVALID_ARGUMENT.because(
          ValueText.describe(text) + " is not valid " + format + ".", e);
    }
  }

  private static boolean isHex(String format) {
    if (!format.equalsIgnoreCase("hex") && !format.equalsIgnoreCase("base64")) {
      throw Failure.INVALID_ARGUMENT.because(
          "Unknown encoding " + ValueText.describe(format) + ". Use hex or base64.");
    }
    return format.equalsIgnoreCase("hex");
  }
}
