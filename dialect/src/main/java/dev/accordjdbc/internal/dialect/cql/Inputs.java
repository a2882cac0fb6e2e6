package dev.accordjdbc.internal.dialect.cql;

import dev.accordjdbc.internal.dialect.type.Kind;
import org.jspecify.annotations.Nullable;

/** What terms take from one run of their statement. */
public interface Inputs {
  /** A parameter's value by index from 0, not yet of its place's type. */
  @Nullable Object parameter(int index);

  /** A random uuid, or the present moment as a value of another kind. */
  Object generate(Kind kind);
}
