package dev.accordjdbc.conformance.faults;

import java.util.function.Predicate;

/** Tells the steps of a commit to the table of {@link Payment} apart by their CQL. */
final class Steps {
  private static final String LANES = "accord_jdbc_lanes_v1";

  static final Predicate<String> READ = cql -> cql.startsWith("SELECT") && cql.contains("purse");
  static final Predicate<String> COMMIT = cql -> cql.contains("UPDATE") && cql.contains("purse");
  static final Predicate<String> FENCE =
      cql ->
          cql.startsWith("BEGIN")
              && cql.contains("UPDATE")
              && cql.contains(LANES)
              && !COMMIT.test(cql);
  static final Predicate<String> OPEN_LANE = cql -> cql.startsWith("UPDATE") && cql.contains(LANES);
  static final Predicate<String> DELETE_OWN_ROW =
      cql -> cql.startsWith("DELETE") && cql.contains("accord_jdbc_");
  static final Predicate<String> STAGE =
      cql -> cql.contains("INSERT") && cql.contains("accord_jdbc_stage") && !COMMIT.test(cql);

  private Steps() {}
}
