package dev.accordjdbc.internal.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** The driver's name, and the version that the build wrote beside this class. */
public final class DriverVersion {
  public static final String NAME = "accord-jdbc";
  public static final String TEXT = read();
  public static final int MAJOR = part(TEXT, 0);
  public static final int MINOR = part(TEXT, 1);

  private DriverVersion() {}

  /** One number of a version such as 6.0.0-alpha2, by index from 0. */
  static int part(String version, int index) {
    return Integer.parseInt(version.split("\\D+", -1)[index]);
  }

  private static String read() {
    try (InputStream in = requireNonNull(DriverVersion.class.getResourceAsStream("version.txt"))) {
      return new String(in.readAllBytes(), UTF_8).strip();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
