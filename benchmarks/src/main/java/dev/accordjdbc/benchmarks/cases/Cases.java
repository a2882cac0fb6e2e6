package dev.accordjdbc.benchmarks.cases;

import dev.accordjdbc.benchmarks.harness.Case;
import dev.accordjdbc.testkit.CassandraVersion;
import java.util.List;

/** Every case, in the order in which they run. */
public final class Cases {
  private Cases() {}

  public static List<Case> all() {
    return List.of(
        accord(
            "transfer",
            "Transfer among 20,000 accounts: two SELECTs, two UPDATEs, commit",
            "transfers",
            Transfers::spread),
        accord(
            "transfer-hot",
            "Transfer by guarded subtraction among 8 accounts",
            "transfers",
            Transfers::hot),
        accord(
            "transfer-contended", "Transfer among 400 accounts", "transfers", Transfers::contended),
        accord("transfer-single", "Transfer, one thread", "transfers", Transfers::single),
        accord(
            "versioned-accord",
            "Versioned UPDATE in auto-commit, Accord table",
            "updates",
            stage -> VersionedUpdates.trial(stage, 2)),
        accord(
            "point-plain",
            "Point SELECT, plain table",
            "reads",
            stage -> PointReads.many(stage, false)),
        accord(
            "point-accord",
            "Point SELECT, Accord table",
            "reads",
            stage -> PointReads.many(stage, true)),
        accord(
            "point-plain-single",
            "Point SELECT, plain table, one thread",
            "reads",
            stage -> PointReads.single(stage, false)),
        accord(
            "point-accord-single",
            "Point SELECT, Accord table, one thread",
            "reads",
            stage -> PointReads.single(stage, true)),
        accord(
            "point-literal",
            "Point SELECT with its key in the text, plain table",
            "reads",
            PointReads::literal),
        accord("scan", "Scan of a million rows", "rows", Scans::scan),
        accord("group-by", "GROUP BY over a million rows", "rows", Scans::groupBy),
        accord("batch-blind", "executeBatch of blind writes, plain table", "rows", Batches::blind),
        accord(
            "batch-literal",
            "executeBatch of blind writes with literals, plain table",
            "rows",
            Batches::literal),
        accord(
            "batch-insert",
            "executeBatch of checked INSERTs, Accord table",
            "rows",
            Batches::checked),
        accord("jpa", "JPA find, change, commit", "commits", Jpa::trial),
        accord(
            "connect-further",
            "A further connection, opened and closed",
            "connections",
            Connections::further),
        accord(
            "connect-first",
            "A new JVM's first connection and query",
            "starts",
            Connections::first),
        accord("size-literals", "Literal SQL that never repeats", "literals", QuerySizes::literals),
        accord("size-shapes", "Point SELECTs of many shapes", "reads", QuerySizes::shapes),
        accord(
            "size-scan",
            "Sum over an Accord table that was just loaded",
            "rows",
            QuerySizes::accordScan),
        accord("size-join", "Join of two scanned tables", "rows", QuerySizes::join),
        accord("size-metadata", "getColumns over many tables", "tables", QuerySizes::metadata),
        accord("size-columns", "Write and read back a wide row", "columns", WriteSizes::columns),
        accord("size-values", "Write and read back a large value", "KB", WriteSizes::values),
        accord(
            "size-transaction",
            "Read and update rows in one transaction",
            "rows",
            WriteSizes::transaction),
        accord("size-copy", "COPY FROM a file and TO another", "rows", WriteSizes::copy),
        accord("virtual-threads", "Transfers on virtual threads", "transfers", Transfers::virtual),
        // Last, so that the second server idles beside no other case.
        new Case(
            "versioned-lwt",
            "Versioned UPDATE in auto-commit, without Accord",
            "updates",
            CassandraVersion.lwt(),
            stage -> VersionedUpdates.trial(stage, 0.95)));
  }

  private static Case accord(String name, String description, String unit, Case.Setup setup) {
    return new Case(name, description, unit, CassandraVersion.V6_0, setup);
  }

  /** The cases with these names, each of which may end in a star; all of them for no name. */
  public static List<Case> named(List<String> names) {
    return names.isEmpty() ? all() : names.stream().flatMap(name -> named(name).stream()).toList();
  }

  private static List<Case> named(String name) {
    List<Case> found =
        all().stream()
            .filter(
                each ->
                    name.endsWith("*")
                        ? each.name().startsWith(name.replace("*", ""))
                        : each.name().equals(name))
            .toList();
    if (found.isEmpty()) {
      throw new IllegalArgumentException("There is no case named " + name + ".");
    }
    return found;
  }
}
