package dev.accordjdbc.testkit;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.testcontainers.cassandra.CassandraContainer;
import org.testcontainers.utility.DockerImageName;

/** A server in a container. Only this class refers to Testcontainers, which is optional. */
final class ContainerServer extends CassandraServer {
  private final CassandraContainer container;

  private ContainerServer(CassandraVersion version, CassandraContainer container) {
    super(version, List.of(container.getContactPoint()), false);
    this.container = container;
  }

  static CassandraServer start(CassandraVersion version) {
    CassandraContainer container = describe(version);
    container.start();
    return new ContainerServer(version, container);
  }

  static CassandraContainer describe(CassandraVersion version) {
    return new CassandraContainer(image(version))
        .withEnv("JVM_EXTRA_OPTS", String.join(" ", jvmOptions(version)))
        .withStartupTimeout(Duration.ofMinutes(3));
  }

  static DockerImageName image(CassandraVersion version) {
    return DockerImageName.parse(
            Setting.IMAGE.value(version).orElse("cassandra:" + version.release()))
        .asCompatibleSubstituteFor("cassandra");
  }

  /** Settings as system properties, which leaves the image's own cassandra.yaml in place. */
  static List<String> jvmOptions(CassandraVersion version) {
    List<String> options =
        new ArrayList<>(
            List.of(
                "-Dcassandra.config.allow_system_properties=true",
                "-Dcassandra.settings.materialized_views_enabled=true"));
    if (version.hasAccord()) {
      options.add("-Dcassandra.settings.accord.enabled=true");
    }
    return options;
  }

  @Override
  boolean outlivesTests() {
    return false;
  }

  @Override
  void stop() {
    container.stop();
  }
}
