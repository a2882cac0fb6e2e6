package dev.accordjdbc.testkit;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Writes what a node needs into its folder, and gives the command that starts it. */
final class NodeCommand {
  private static final List<String> EXPORTS =
      List.of(
          "java.base/java.lang.ref",
          "java.base/jdk.internal.misc",
          "java.base/jdk.internal.ref",
          "java.base/sun.nio.ch",
          "java.management.rmi/com.sun.jmx.remote.internal.rmi",
          "java.management/com.sun.jmx.remote.security",
          "java.rmi/sun.rmi.registry",
          "java.rmi/sun.rmi.server",
          "java.sql/java.sql",
          "jdk.unsupported/sun.misc");
  private static final List<String> OPENS =
      List.of(
          "java.base/java.io",
          "java.base/java.lang",
          "java.base/java.lang.module",
          "java.base/java.lang.reflect",
          "java.base/java.nio",
          "java.base/java.util",
          "java.base/java.util.concurrent",
          "java.base/java.util.concurrent.atomic",
          "java.base/jdk.internal.loader",
          "java.base/jdk.internal.math",
          "java.base/jdk.internal.module",
          "java.base/jdk.internal.ref",
          "java.base/jdk.internal.reflect",
          "java.base/jdk.internal.util.jar",
          "java.base/sun.nio.ch",
          "jdk.management/com.sun.management.internal");
  private static final List<String> OPTIONS =
      List.of(
          "-Xmx2g",
          "-XX:+UseParallelGC",
          "-XX:-UsePerfData",
          "-XX:+ExitOnOutOfMemoryError",
          "-Djdk.attach.allowAttachSelf=true",
          "-Dcassandra-foreground=yes",
          "-Dcassandra.ring_delay_ms=1000",
          "-Dcassandra.skip_wait_for_gossip_to_settle=0",
          "-Dcassandra.superuser_setup_delay_ms=0",
          // Schema changes skip their flush to disk, which makes DDL several times faster.
          "-Dcassandra.unsafesystem=true");
  private static final String LOGBACK =
      """
      <configuration>
        <appender name="out" class="ch.qos.logback.core.ConsoleAppender">
          <encoder><pattern>%d %level %logger{0} %msg%n</pattern></encoder>
        </appender>
        <logger name="org.apache.cassandra.auth" level="INFO"/>
        <logger name="org.apache.cassandra.transport.PipelineConfigurator" level="INFO"/>
        <root level="WARN"><appender-ref ref="out"/></root>
      </configuration>
      """;

  private NodeCommand() {}

  static ProcessBuilder prepare(
      JavaHome java, List<Path> jars, Path folder, NodeConfig config, List<String> extraOptions)
      throws IOException {
    Path yaml = Files.writeString(folder.resolve("cassandra.yaml"), config.toYaml());
    Path logback = Files.writeString(folder.resolve("logback.xml"), LOGBACK);
    Path temporary = Files.createDirectories(folder.resolve("tmp"));

    List<String> command = new ArrayList<>(List.of(java.executable()));
    EXPORTS.forEach(name -> command.add("--add-exports=" + name + "=ALL-UNNAMED"));
    OPENS.forEach(name -> command.add("--add-opens=" + name + "=ALL-UNNAMED"));
    command.addAll(OPTIONS);
    command.add("-javaagent:" + memoryMeter(jars));
    command.add("-Dcassandra.config=" + yaml.toUri());
    command.add("-Dcassandra.storagedir=" + folder);
    command.add("-Dcassandra.logdir=" + folder);
    command.add("-Dlogback.configurationFile=" + logback);
    // Native libraries are unpacked here, and a killed node would leave them behind.
    command.add("-Djava.io.tmpdir=" + temporary);
    command.add("-Djna.tmpdir=" + temporary);
    command.addAll(extraOptions);
    command.add("org.apache.cassandra.service.CassandraDaemon");

    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    builder
        .environment()
        .put("CLASSPATH", jars.stream().map(Path::toString).collect(joining(File.pathSeparator)));
    return builder;
  }

  private static Path memoryMeter(List<Path> jars) {
    return jars.stream()
        .filter(jar -> jar.getFileName().toString().startsWith("jamm-"))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalStateException(
                    "Cassandra's jars lack jamm, which it needs as a Java agent: " + jars));
  }
}
