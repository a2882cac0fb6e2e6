package dev.accordjdbc.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.testcontainers.cassandra.CassandraContainer;
import org.yaml.snakeyaml.Yaml;

class SettingsTest {
  @Test
  @DisabledOnOs(OS.WINDOWS)
  void choosesTheBestJavaThatCassandraRunsOn(@TempDir Path folder) throws IOException {
    List<Path> homes =
        List.of(
            javaHome(folder, "25.0.1"),
            folder.resolve("missing"),
            javaHome(folder, "11.0.2"),
            javaHome(folder, "17"),
            javaHome(folder, "1.8.0_402"));

    assertThat(JavaHome.choose(CassandraVersion.V6_0, homes).version()).isEqualTo(17);
    assertThat(JavaHome.choose(CassandraVersion.V4_1, homes).path())
        .isEqualTo(folder.resolve("11.0.2"));
    assertThatThrownBy(() -> JavaHome.choose(CassandraVersion.V5_0, homes.subList(0, 2)))
        .hasMessageContainingAll("5.0.9 runs on Java [17, 11]", "-Daccord.testkit.javaHome.5.0=");
  }

  @Test
  void readsAddresses() {
    assertThat(Addresses.parse("p", "127.0.0.1:9142, 127.0.0.2,[::1]:7"))
        .map(Addresses::format)
        .containsExactly("127.0.0.1:9142", "127.0.0.2:9042", "[0:0:0:0:0:0:0:1]:7");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"127.0.0.1:", ":9042", "127.0.0.1:70000", "127.0.0.1,", "me:secret@127.0.0.1"})
  void refusesBadAddresses(String text) {
    assertThatThrownBy(() -> Addresses.parse("p", text))
        .hasMessage("p must be host[:port][,host[:port]...].");
  }

  @Test
  void refusesAnUnknownSeries() {
    assertThatThrownBy(() -> CassandraVersion.ofSeries("3.11"))
        .hasMessageContaining("[4.1, 5.0, 6.0]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "42", "Ünï; DROP", "AVeryLongClassNameThatGoesOnAndOnAndOnForeverAndEver"})
  void keyspaceNamesNeedNoQuotes(String hint) {
    assertThat(TestKeyspace.uniqueName(hint)).matches("[a-z][a-z0-9_]{1,47}");
  }

  @Test
  void yamlKeysNestAndMerge() {
    InetSocketAddress any = new InetSocketAddress(InetAddress.getLoopbackAddress(), 1);
    NodeConfig config = new NodeConfig(CassandraVersion.V6_0, 0, 1, any, any, any);
    config.set("accord", Map.of("journal", Map.of("flush_mode", "BATCH")));
    config.set("accord.journal.stop_marker_failure_policy", null);
    config.set("cluster_name", "needs: quotes");

    Map<String, Object> yaml = new Yaml().load(config.toYaml());

    assertThat(yaml)
        .containsEntry("accord", Map.of("enabled", true, "journal", Map.of("flush_mode", "BATCH")))
        .containsEntry("cluster_name", "needs: quotes");
  }

  @Test
  void describesAContainerWithAccord() {
    CassandraContainer container = ContainerServer.describe(CassandraVersion.V6_0);

    assertThat(ContainerServer.image(CassandraVersion.V6_0).getVersionPart())
        .isEqualTo("6.0-alpha2");
    assertThat(container.getExposedPorts()).contains(9042);
    assertThat(container.getEnvMap().get("JVM_EXTRA_OPTS")).contains("accord.enabled=true");
  }

  private static Path javaHome(Path folder, String version) throws IOException {
    Path home = Files.createDirectory(folder.resolve(version));
    Path java = Files.createDirectory(home.resolve("bin")).resolve("java");
    Files.writeString(java, "#!/bin/sh\necho 'openjdk version \"" + version + "\"' >&2\n");
    assertThat(java.toFile().setExecutable(true)).isTrue();
    return home;
  }
}
