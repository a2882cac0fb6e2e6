package dev.accordjdbc.conformance.history;

/** Something in a history that no strictly serializable database could have done. */
record Anomaly(Type type, String evidence) {
  enum Type {
    /** A committed append, or part of a transaction that applied, is missing. */
    LOST_WRITE,
    /** An element is in a list twice. */
    APPLIED_TWICE,
    /** An element that nothing appended to that list. */
    INVENTED_WRITE,
    /** An append of a transaction that was reported as failed is stored. */
    FAILED_BUT_APPLIED,
    /** A read saw an element that never committed. */
    G1A,
    /** A read saw some but not all of one transaction's appends to a list. */
    G1B,
    /** A read lacks the transaction's own appends. */
    OWN_WRITE_UNSEEN,
    /** A read is not a prefix of the list's final value. */
    DIVERGENT_READ,
    /** A cycle of overwrites. */
    G0,
    /** A cycle of overwrites and reads. */
    G1C,
    /** A cycle with one read that missed a write. */
    G_SINGLE,
    /** A cycle with several reads that missed a write, such as write skew. */
    G2,
    /** A cycle that needs the order in which transactions ended and began. */
    REAL_TIME
  }
}
