package dev.accordjdbc.conformance.types;

import java.time.ZoneId;
import java.util.Locale;
import java.util.TimeZone;

/** The JVM's time zone and locale, changed for the length of a test. */
final class Defaults implements AutoCloseable {
  private final TimeZone zone = TimeZone.getDefault();
  private final Locale locale = Locale.getDefault();

  private Defaults() {}

  static Defaults of(String zone, String locale) {
    Defaults before = new Defaults();
    TimeZone.setDefault(TimeZone.getTimeZone(ZoneId.of(zone)));
    Locale.setDefault(Locale.forLanguageTag(locale));
    return before;
  }

  @Override
  public void close() {
    TimeZone.setDefault(zone);
    Locale.setDefault(locale);
  }
}
