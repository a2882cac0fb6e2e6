package dev.accordjdbc.testkit;

import java.util.Optional;

/** The system properties that steer the testkit. */
enum Setting {
  ADDRESS("address"),
  CLASSPATH("classpath"),
  CONTAINERS("containers"),
  IMAGE("image"),
  JAVA_HOME("javaHome"),
  JVM_OPTIONS("jvmOptions"),
  KEEP_KEYSPACES("keepKeyspaces"),
  LWT("lwt");

  private final String property;

  Setting(String name) {
    this.property = "accord.testkit." + name;
  }

  String property(CassandraVersion version) {
    return property + "." + version.series();
  }

  Optional<String> value() {
    return read(property);
  }

  Optional<String> value(CassandraVersion version) {
    return read(property(version));
  }

  boolean isOn() {
    String value = value().orElse("false");
    if (!value.equalsIgnoreCase("true") && !value.equalsIgnoreCase("false")) {
      throw new IllegalArgumentException(property + " must be true or false, not '" + value + "'.");
    }
    return Boolean.parseBoolean(value);
  }

  private static Optional<String> read(String property) {
    return Optional.ofNullable(System.getProperty(property))
        .map(String::strip)
        .filter(value -> !value.isEmpty());
  }
}
