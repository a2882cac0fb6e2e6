package dev.accordjdbc.conformance.workload;

import com.datastax.oss.driver.api.core.CqlSession;
import java.util.List;

/** Random transactions whose reported outcomes can be checked against the data afterwards. */
public interface Workload extends Load.Step {
  /** Every way in which the data contradicts what was reported. Call it once the load has ended. */
  List<String> violations(CqlSession cql);
}
