package dev.accordjdbc.internal.engine.commit;

import dev.accordjdbc.AccordListener;
import dev.accordjdbc.internal.cluster.Call;
import dev.accordjdbc.internal.cluster.Cluster;
import dev.accordjdbc.internal.dialect.schema.Table;

/** Applies a plan whole or not at all. */
public interface Committer {
  /**
   * Returns when the outcome is known. Any failure that it throws, but for COMMIT_UNKNOWN, means
   * that nothing was written and nothing will be.
   */
  Verdict commit(Order order, Call call, AccordListener listener);

  /**
   * A plan that is ready to go.
   *
   * @param generation that of the definitions against which its writes were last checked
   * @param begun {@link System#nanoTime} before the transaction's first read
   */
  record Order(CommitPlan plan, CommitPlan.Size size, long generation, long begun) {}

  static Committer of(Cluster cluster, Table table) {
    return table.storage().isAccord()
        ? cluster.shared(AccordCommitter.class, AccordCommitter::new)
        : cluster.shared(LwtCommitter.class, LwtCommitter::new);
  }
}
