package dev.accordjdbc.benchmarks.harness;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.datastax.oss.driver.api.core.metadata.Node;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * Running totals at one moment, taken the same way for every contender.
 *
 * @param requests by client socket, as the servers count them
 * @param allocated bytes by thread of this JVM
 * @param cpuNanos of this JVM
 */
record Counters(Map<Object, Long> requests, Map<Object, Long> allocated, long cpuNanos) {
  static Counters read(CqlSession session) {
    Map<Object, Long> requests = new HashMap<>();
    for (Node node : session.getMetadata().getNodes().values()) {
      SimpleStatement query =
          SimpleStatement.newInstance(
              "SELECT address, port, request_count FROM system_views.clients");
      for (Row row :
          session.execute(query.setNode(node).setConsistencyLevel(ConsistencyLevel.ONE))) {
        requests.put(Arrays.asList(node, row.getInetAddress(0), row.getInt(1)), row.getLong(2));
      }
    }
    var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
    Map<Object, Long> allocated = new HashMap<>();
    for (long id : threads.getAllThreadIds()) {
      allocated.put(id, threads.getThreadAllocatedBytes(id));
    }
    // This thread runs no contender's work, only this method.
    allocated.remove(Thread.currentThread().getId());
    var system =
        (com.sun.management.OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
    return new Counters(requests, allocated, system.getProcessCpuTime());
  }

  /** The requests since then, without those that read the counters. */
  long requestsSince(Counters before, int nodes) {
    return Math.max(0, growth(before.requests, requests) - nodes);
  }

  long allocatedSince(Counters before) {
    return growth(before.allocated, allocated);
  }

  private static long growth(Map<Object, Long> before, Map<Object, Long> after) {
    return after.entrySet().stream()
        .mapToLong(entry -> Math.max(0, entry.getValue() - before.getOrDefault(entry.getKey(), 0L)))
        .sum();
  }
}
