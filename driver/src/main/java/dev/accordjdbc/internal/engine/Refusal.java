package dev.accordjdbc.internal.engine;

import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.schema.Table;
import java.util.function.Supplier;

/** Why a commit wrote nothing. Working that out can take a read, so it is done when asked for. */
public final class Refusal {
  /**
   * What to tell the application.
   *
   * @param unseen whether it saw nothing of what changed but update counts, so that running the
   *     statements again may give the same answers
   */
  public record Diagnosis(DbException error, boolean unseen) {}

  private final Table table;
  private final Supplier<Diagnosis> diagnosis;

  Refusal(Table table, Supplier<Diagnosis> diagnosis) {
    this.table = table;
    this.diagnosis = diagnosis;
  }

  /** A table of the commit. */
  public Table table() {
    return table;
  }

  public Diagnosis diagnose() {
    return diagnosis.get();
  }
}
