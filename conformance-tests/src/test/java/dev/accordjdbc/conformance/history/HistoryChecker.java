package dev.accordjdbc.conformance.history;

import dev.accordjdbc.conformance.history.DependencyGraph.Reason;
import dev.accordjdbc.conformance.history.Recorded.Append;
import dev.accordjdbc.conformance.history.Recorded.Operation;
import dev.accordjdbc.conformance.history.Recorded.Read;
import dev.accordjdbc.conformance.workload.Attempt.Outcome;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Checks a list-append history for strict serializability, by the method of Jepsen's Elle. Elements
 * are unique and lists only grow, so a list's final value gives the order of its writes, and a read
 * tells which of them it saw.
 */
final class HistoryChecker {
  private final List<Recorded> history;
  private final Map<Long, List<Long>> finalLists;
  private final DependencyGraph graph;
  private final Map<Append, Integer> writers = new HashMap<>();
  private final Set<Append> stored = new HashSet<>();
  private final List<Anomaly> anomalies = new ArrayList<>();

  private HistoryChecker(List<Recorded> history, Map<Long, List<Long>> finalLists) {
    this.history = history;
    this.finalLists = finalLists;
    this.graph = new DependencyGraph(history);
  }

  static List<Anomaly> check(List<Recorded> history, Map<Long, List<Long>> finalLists) {
    return new HistoryChecker(history, finalLists).check();
  }

  private List<Anomaly> check() {
    for (int index = 0; index < history.size(); index++) {
      for (Append append : history.get(index).appends()) {
        writers.put(append, index);
      }
    }
    finalLists.forEach(this::checkList);
    List<Integer> applied =
        IntStream.range(0, history.size())
            .filter(index -> checkOutcome(history.get(index)))
            .boxed()
            .toList();
    // The order of writes means nothing unless the lists hold the right elements.
    if (anomalies.isEmpty()) {
      history.forEach(this::checkNoDirtyRead);
      applied.forEach(this::checkReads);
      graph.addRealTime(applied);
      anomalies.addAll(graph.cycles());
    }
    return anomalies;
  }

  private void checkList(long key, List<Long> elements) {
    Integer previous = null;
    for (long element : elements) {
      Append append = new Append(key, element);
      Integer writer = writers.get(append);
      if (writer == null) {
        report(Anomaly.Type.INVENTED_WRITE, append);
      } else if (!stored.add(append)) {
        report(Anomaly.Type.APPLIED_TWICE, history.get(writer));
      } else if (previous != null) {
        graph.add(previous, Reason.OVERWRITTEN_BY, writer);
      }
      previous = writer;
    }
  }

  /** Returns whether the transaction took effect. */
  private boolean checkOutcome(Recorded transaction) {
    Outcome outcome = transaction.attempt().outcome();
    boolean anyStored = transaction.appends().stream().anyMatch(stored::contains);
    boolean applied = anyStored || outcome == Outcome.COMMITTED;
    if (anyStored && outcome == Outcome.FAILED) {
      report(Anomaly.Type.FAILED_BUT_APPLIED, transaction + " " + transaction.attempt().error());
    } else if (applied && !stored.containsAll(transaction.appends())) {
      report(Anomaly.Type.LOST_WRITE, transaction);
    }
    return applied;
  }

  /** Even a transaction that fails must see only committed data and its own. */
  private void checkNoDirtyRead(Recorded transaction) {
    List<Append> own = transaction.appends();
    for (Operation operation : transaction.operations()) {
      if (operation instanceof Read read
          && read.elements().stream()
              .map(element -> new Append(read.key(), element))
              .anyMatch(seen -> !stored.contains(seen) && !own.contains(seen))) {
        report(Anomaly.Type.G1A, transaction);
      }
    }
  }

  private void checkReads(int index) {
    Map<Long, List<Long>> appended = new HashMap<>();
    for (Operation operation : history.get(index).operations()) {
      if (operation instanceof Append append) {
        appended.computeIfAbsent(append.key(), key -> new ArrayList<>()).add(append.element());
      } else if (operation instanceof Read read) {
        List<Long> seen = read.elements();
        List<Long> own = appended.getOrDefault(read.key(), List.of());
        int others = seen.size() - own.size();
        if (others >= 0 && seen.subList(others, seen.size()).equals(own)) {
          checkRead(index, read.key(), seen.subList(0, others));
        } else {
          report(Anomaly.Type.OWN_WRITE_UNSEEN, history.get(index));
        }
      }
    }
  }

  private void checkRead(int reader, long key, List<Long> seen) {
    List<Long> list = finalLists.getOrDefault(key, List.of());
    int size = seen.size();
    if (size > list.size() || !list.subList(0, size).equals(seen)) {
      report(Anomaly.Type.DIVERGENT_READ, history.get(reader) + " but the list ends as " + list);
      return;
    }
    Integer lastSeen = size == 0 ? null : writers.get(new Append(key, list.get(size - 1)));
    Integer firstMissed = size == list.size() ? null : writers.get(new Append(key, list.get(size)));
    if (lastSeen != null && lastSeen.equals(firstMissed)) {
      report(Anomaly.Type.G1B, history.get(reader) + " saw part of " + history.get(lastSeen));
      return;
    }
    if (lastSeen != null) {
      graph.add(lastSeen, Reason.READ_BY, reader);
    }
    if (firstMissed != null) {
      graph.add(reader, Reason.MISSED_WRITE_OF, firstMissed);
    }
  }

  private void report(Anomaly.Type type, Object evidence) {
    anomalies.add(new Anomaly(type, evidence.toString()));
  }
}
