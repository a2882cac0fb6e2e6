package dev.accordjdbc.conformance.isolation;

import static dev.accordjdbc.conformance.isolation.Race.RANGE;

import dev.accordjdbc.conformance.isolation.Race.Party;
import java.sql.SQLException;
import java.util.List;

/**
 * An interleaving that tempts the driver into one of Adya's anomalies, in the manner of Hermitage.
 *
 * @param anomaly the anomaly's name in the manual
 * @param variant how the transactions read, as the manual says it
 */
record Scenario(String anomaly, String variant, Script script) {
  interface Script {
    /** Returns whether the anomaly happened. */
    boolean run(Race race, Party a, Party b) throws SQLException;
  }

  private interface RowRead {
    int of(Party party, int id) throws SQLException;
  }

  private interface RangeRead {
    int of(Party party) throws SQLException;
  }

  static final List<Scenario> ALL =
      List.of(
          new Scenario("G0", "by key", Scenario::dirtyWrite),
          new Scenario("G1a", "by key", abortedRead(Party::read)),
          new Scenario("G1a", "by scan", abortedRead(Party::scan)),
          new Scenario("G1b", "by key", Scenario::intermediateRead),
          new Scenario("G1c", "by key", Scenario::circularFlow),
          new Scenario("OTV", "by key", Scenario::vanishingTransaction),
          new Scenario("PMP", "range, reader writes", phantom(Party::readRange, true)),
          new Scenario("PMP", "range, read-only", phantom(Party::readRange, false)),
          new Scenario("PMP", "by scan", phantom(Party::scanRange, true)),
          new Scenario("P4", "by key", lostUpdate(Party::read)),
          new Scenario("P4", "by scan", lostUpdate(Party::scan)),
          new Scenario("G-single", "by key, reader writes", readSkew(Party::read, true)),
          new Scenario("G-single", "by key, read-only", readSkew(Party::read, false)),
          new Scenario("G-single", "by scan", readSkew(Party::scan, true)),
          new Scenario("G2-item", "by key", writeSkew(Party::read)),
          new Scenario("G2-item", "`FOR UPDATE`", writeSkew(Party::lock)),
          new Scenario("G2-item", "by scan", writeSkew(Party::scan)),
          new Scenario("G2", "absent rows", Scenario::absentRowSkew),
          new Scenario("G2", "range", doubleBooking(Party::readRange)),
          new Scenario("G2", "by scan", doubleBooking(Party::scanRange)),
          new Scenario(
              "G2",
              "by scan, under `FOR UPDATE`",
              doubleBooking(
                  party -> {
                    party.lock(1);
                    return party.scanRange();
                  })));

  private static boolean dirtyWrite(Race race, Party a, Party b) throws SQLException {
    a.write(1, 11);
    b.write(1, 12);
    a.write(2, 21).commit();
    b.write(2, 22).commit();
    return race.stored(2) - race.stored(1) != 10;
  }

  private static Script abortedRead(RowRead row) {
    return (race, a, b) -> {
      a.write(1, 11);
      int seen = row.of(b, 1);
      a.rollback();
      return seen == 11 || race.stored(1) == 11;
    };
  }

  private static boolean intermediateRead(Race race, Party a, Party b) throws SQLException {
    a.write(1, 101);
    int before = b.read(1);
    a.write(1, 11).commit();
    return before == 101 || b.read(1) == 101 || race.stored(1) != 11;
  }

  private static boolean circularFlow(Race race, Party a, Party b) throws SQLException {
    a.write(1, 11);
    b.write(2, 22);
    boolean sawB = a.read(2) == 22;
    boolean sawA = b.read(1) == 11;
    a.commit();
    b.commit();
    return sawA || sawB;
  }

  /** Once the observer has seen one write of a transaction, it must not see what that replaced. */
  private static boolean vanishingTransaction(Race race, Party a, Party b) throws SQLException {
    Party observer = race.party();
    a.write(1, 11).write(2, 21);
    b.write(1, 12);
    a.commit();
    int first = observer.read(1);
    b.write(2, 22);
    int second = observer.read(2);
    b.commit();
    int third = observer.read(2);
    int fourth = observer.read(1);
    return observer.commit() && (second < first + 10 || fourth < third - 10);
  }

  /** The same query gives two answers in one transaction. */
  private static Script phantom(RangeRead range, boolean readerWrites) {
    return (race, a, b) -> {
      int before = range.of(a);
      b.insert(RANGE, 5).commit();
      int after = range.of(a);
      if (readerWrites) {
        a.write(1, 11);
      }
      return a.commit() && before != after;
    };
  }

  private static Script lostUpdate(RowRead row) {
    return (race, a, b) -> {
      int seenByA = row.of(a, 1);
      int seenByB = row.of(b, 1);
      boolean first = a.write(1, seenByA + 1).commit();
      boolean second = b.write(1, seenByB + 1).commit();
      return race.stored(1) != 10 + (first ? 1 : 0) + (second ? 1 : 0);
    };
  }

  private static Script readSkew(RowRead row, boolean readerWrites) {
    return (race, a, b) -> {
      int first = row.of(a, 1);
      b.write(1, 12).write(2, 18).commit();
      int total = first + row.of(a, 2);
      if (readerWrites) {
        a.insert(3, total);
      }
      return a.commit() && total != 30;
    };
  }

  private static Script writeSkew(RowRead row) {
    return (race, a, b) -> {
      a.write(1, row.of(a, 2));
      b.write(2, row.of(b, 1));
      a.commit();
      b.commit();
      return race.stored(1) == 20 && race.stored(2) == 10;
    };
  }

  private static boolean absentRowSkew(Race race, Party a, Party b) throws SQLException {
    boolean bothAbsent = a.read(3) == 0 && b.read(4) == 0;
    a.insert(4, 1);
    b.insert(3, 1);
    return bothAbsent && a.commit() && b.commit();
  }

  /** Each finds no booking and adds its own. */
  private static Script doubleBooking(RangeRead bookings) {
    return (race, a, b) -> {
      boolean bothFree = bookings.of(a) == 0 && bookings.of(b) == 0;
      a.insert(RANGE, 1);
      b.insert(RANGE + 1, 1);
      return bothFree && a.commit() && b.commit();
    };
  }
}
