package dev.accordjdbc.conformance.history;

import static java.util.stream.Collectors.joining;

import dev.accordjdbc.conformance.workload.Attempt;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jgrapht.Graph;
import org.jgrapht.alg.connectivity.KosarajuStrongConnectivityInspector;
import org.jgrapht.alg.shortestpath.BFSShortestPath;
import org.jgrapht.graph.DirectedPseudograph;
import org.jgrapht.graph.MaskSubgraph;

/** Which transactions must come before which. A cycle means that no serial order exists. */
final class DependencyGraph {
  /** Why one transaction comes before another, from the most to the least basic. */
  enum Reason {
    OVERWRITTEN_BY,
    READ_BY,
    MISSED_WRITE_OF,
    ENDED_BEFORE
  }

  private record Edge(int from, Reason reason, int to) {}

  private final List<Recorded> history;
  // A transaction is its index in the history. Negative vertices are moments in time.
  private final Graph<Integer, Edge> graph = new DirectedPseudograph<>(null, null, false);

  DependencyGraph(List<Recorded> history) {
    this.history = history;
  }

  void add(int from, Reason reason, int to) {
    if (from != to) {
      graph.addVertex(from);
      graph.addVertex(to);
      graph.addEdge(from, to, new Edge(from, reason, to));
    }
  }

  /**
   * Orders each acknowledged transaction before those that began after it ended. Linking through a
   * chain of moments takes a linear number of edges. One with an unknown outcome never ends.
   */
  void addRealTime(Collection<Integer> applied) {
    NavigableMap<Long, Integer> moments = new TreeMap<>();
    for (int index : applied) {
      Attempt attempt = history.get(index).attempt();
      if (attempt.outcome() == Attempt.Outcome.COMMITTED) {
        add(index, Reason.ENDED_BEFORE, moments.computeIfAbsent(attempt.end(), end -> -1 - index));
      }
    }
    List<Integer> chain = List.copyOf(moments.values());
    for (int i = 1; i < chain.size(); i++) {
      add(chain.get(i - 1), Reason.ENDED_BEFORE, chain.get(i));
    }
    for (int index : applied) {
      Map.Entry<Long, Integer> latest = moments.lowerEntry(history.get(index).attempt().start());
      if (latest != null) {
        add(latest.getValue(), Reason.ENDED_BEFORE, index);
      }
    }
  }

  /** One cycle from each tangle, using the most basic reasons that give any. */
  List<Anomaly> cycles() {
    for (Reason last : Reason.values()) {
      Graph<Integer, Edge> view =
          new MaskSubgraph<>(graph, vertex -> false, edge -> edge.reason.compareTo(last) > 0);
      List<Anomaly> found =
          new KosarajuStrongConnectivityInspector<>(view)
              .stronglyConnectedSets().stream()
                  .filter(tangle -> tangle.size() > 1)
                  .map(tangle -> describe(last, cycleIn(view, tangle, last)))
                  .toList();
      if (!found.isEmpty()) {
        return found;
      }
    }
    return List.of();
  }

  private static List<Edge> cycleIn(Graph<Integer, Edge> view, Set<Integer> tangle, Reason reason) {
    Edge first =
        tangle.stream()
            .flatMap(vertex -> view.outgoingEdgesOf(vertex).stream())
            .filter(edge -> edge.reason == reason && tangle.contains(edge.to))
            .findFirst()
            .orElseThrow();
    Graph<Integer, Edge> inside =
        new MaskSubgraph<>(view, vertex -> !tangle.contains(vertex), edge -> false);
    List<Edge> cycle = new ArrayList<>(List.of(first));
    cycle.addAll(BFSShortestPath.findPathBetween(inside, first.to, first.from).getEdgeList());
    return cycle;
  }

  private Anomaly describe(Reason last, List<Edge> cycle) {
    long missed = cycle.stream().filter(edge -> edge.reason == Reason.MISSED_WRITE_OF).count();
    Anomaly.Type type =
        switch (last) {
          case OVERWRITTEN_BY -> Anomaly.Type.G0;
          case READ_BY -> Anomaly.Type.G1C;
          case MISSED_WRITE_OF -> missed == 1 ? Anomaly.Type.G_SINGLE : Anomaly.Type.G2;
          case ENDED_BEFORE -> Anomaly.Type.REAL_TIME;
        };
    return new Anomaly(
        type,
        cycle.stream()
            .filter(edge -> edge.from >= 0)
            .map(edge -> history.get(edge.from) + " " + edge.reason)
            .collect(joining("\n", "", " the first")));
  }
}
