package dev.accordjdbc.testkit;

import java.util.List;
import java.util.stream.Stream;

/** The Cassandra releases that the testkit can start. */
public enum CassandraVersion {
  /** Cassandra 4.1, which needs Java 11. */
  V4_1("4.1", "4.1.10", List.of(11)),
  /** Cassandra 5.0. */
  V5_0("5.0", "5.0.9", List.of(17, 11)),
  /** Cassandra 6.0, with Accord. */
  V6_0("6.0", "6.0-alpha2", List.of(17, 21, 11));

  private final String series;
  private final String release;

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable
  private final List<Integer> javaVersions;

  CassandraVersion(String series, String release, List<Integer> javaVersions) {
    this.series = series;
    this.release = release;
    this.javaVersions = javaVersions;
  }

  /** The version of a series such as {@code 5.0}. */
  public static CassandraVersion ofSeries(String series) {
    for (CassandraVersion version : values()) {
      if (version.series.equals(series.strip())) {
        return version;
      }
    }
    throw new IllegalArgumentException(
        "Unknown Cassandra series '%s'. Use one of %s."
            .formatted(series, Stream.of(values()).map(CassandraVersion::series).toList()));
  }

  /** The version for tests without Accord: 5.0, or the series in {@code accord.testkit.lwt}. */
  public static CassandraVersion lwt() {
    return Setting.LWT.value().map(CassandraVersion::ofSeries).orElse(V5_0);
  }

  /** The major and minor version, as settings name it. */
  public String series() {
    return series;
  }

  /** The exact release that is started. */
  public String release() {
    return release;
  }

  /** Whether the release has Accord, which the testkit then turns on. */
  public boolean hasAccord() {
    return this == V6_0;
  }

  /** The Java versions that this release runs on, best first. */
  List<Integer> javaVersions() {
    return javaVersions;
  }
}
