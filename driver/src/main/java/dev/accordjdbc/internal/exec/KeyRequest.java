package dev.accordjdbc.internal.exec;

import java.util.List;

/** Which columns of the written rows the caller wants back. */
public sealed interface KeyRequest {
  KeyRequest NONE = new Named(List.of());

  /** The identity columns, or else the primary key. */
  record Generated() implements KeyRequest {}

  /** Columns by name, in any letter case. */
  record Named(List<String> names) implements KeyRequest {}

  /** Columns by their place in the table, from 1. */
  record Numbered(List<Integer> positions) implements KeyRequest {}
}
