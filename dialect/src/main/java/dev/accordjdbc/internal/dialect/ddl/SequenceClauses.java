package dev.accordjdbc.internal.dialect.ddl;

import static java.util.Objects.requireNonNullElse;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.text.Token;
import dev.accordjdbc.internal.dialect.text.TokenReader;
import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.dialect.type.Kind;
import dev.accordjdbc.internal.dialect.type.SqlType;
import org.jspecify.annotations.Nullable;

/** The clauses of CREATE SEQUENCE, ALTER SEQUENCE or an identity column. What is absent is kept. */
public final class SequenceClauses {
  /** The most values that a process takes at a time, unless CACHE says otherwise. */
  private static final int DEFAULT_CACHE = 256;

  private @Nullable DataType type;
  private @Nullable Long start;
  private @Nullable Long increment;
  private @Nullable Long min;
  private @Nullable Long max;
  private boolean noMin;
  private boolean noMax;
  private @Nullable Boolean cycle;
  private @Nullable Long cache;
  private boolean restart;
  private @Nullable Long restartWith;

  SequenceClauses() {}

  /** RESTART alone. */
  public static SequenceClauses restart() {
    SequenceClauses clauses = new SequenceClauses();
    clauses.restart = true;
    return clauses;
  }

  /** Reads as many clauses as follow. */
  static SequenceClauses read(TokenReader reader) {
    SequenceClauses clauses = new SequenceClauses();
    while (clauses.readOne(reader)) {
      // Some databases put commas between the clauses of an identity column.
      if (reader.at(",", "increment")) {
        reader.next();
      }
    }
    return clauses;
  }

  /** The options of a new sequence whose values must fit the given integer type. */
  public SequenceOptions create(DataType valueType) {
    long step = requireNonNullElse(increment, 1L);
    long largest = largest(requireNonNullElse(type, valueType));
    // A START outside the usual range widens it, as in most databases.
    long low =
        requireNonNullElse(
            min, step > 0 ? Math.min(1, requireNonNullElse(start, 1L)) : -largest - 1);
    long high =
        requireNonNullElse(max, step > 0 ? largest : Math.max(-1, requireNonNullElse(start, -1L)));
    long from = requireNonNullElse(start, step > 0 ? low : high);
    return alter(new SequenceOptions(from, step, low, high, false, DEFAULT_CACHE, 0, from));
  }

  public SequenceOptions alter(SequenceOptions old) {
    long step = requireNonNullElse(increment, old.increment());
    long largest = largest(requireNonNullElse(type, DataType.BIGINT));
    long from = requireNonNullElse(start, old.start());
    SequenceOptions options =
        new SequenceOptions(
            from,
            step,
            requireNonNullElse(
                min, noMin ? Math.min(from, step > 0 ? 1 : -largest - 1) : old.min()),
            requireNonNullElse(max, noMax ? Math.max(from, step > 0 ? largest : -1) : old.max()),
            requireNonNullElse(cycle, old.cycle()),
            cache == null ? old.cache() : (int) Math.max(1, Math.min(cache, Integer.MAX_VALUE)),
            old.restarts() + (restart ? 1 : 0),
            restart ? requireNonNullElse(restartWith, from) : old.first());
    require(step != 0, "INCREMENT must not be zero");
    require(
        restart || Long.signum(step) == Long.signum(old.increment()),
        "INCREMENT can change its sign only together with RESTART, since values would repeat");
    require(options.min() < options.max(), "MINVALUE must be less than MAXVALUE");
    for (long value : new long[] {options.start(), restart ? options.first() : from}) {
      require(
          value >= options.min() && value <= options.max(),
          "START and RESTART must lie between MINVALUE and MAXVALUE");
    }
    return options;
  }

  private boolean readOne(TokenReader reader) {
    if (reader.accept("as")) {
      type = SqlType.read(reader, name -> null).type();
    } else if (reader.accept("start")) {
      reader.accept("with");
      start = number(reader);
    } else if (reader.accept("increment")) {
      reader.accept("by");
      increment = number(reader);
    } else if (reader.accept("minvalue")) {
      min = number(reader);
    } else if (reader.accept("maxvalue")) {
      max = number(reader);
    } else if (reader.accept("cache")) {
      cache = number(reader);
    } else if (reader.at("owned", "by")) {
      throw Failure.NOT_SUPPORTED.because(
          "OWNED BY is not supported. Leave it out, or make the column an identity column.");
    } else if (reader.accept("cycle")) {
      cycle = true;
    } else if (reader.accept("restart")) {
      restart = true;
      if (reader.accept("with") || reader.peek().type() == Token.Type.NUMBER) {
        restartWith = number(reader);
      }
    } else {
      return readNegated(reader);
    }
    return true;
  }

  private boolean readNegated(TokenReader reader) {
    if (negated(reader, "minvalue")) {
      noMin = true;
    } else if (negated(reader, "maxvalue")) {
      noMax = true;
    } else if (negated(reader, "cycle")) {
      cycle = false;
    } else if (negated(reader, "cache")) {
      cache = 1L;
    } else {
      return false;
    }
    return true;
  }

  private static boolean negated(TokenReader reader, String word) {
    return reader.accept("no", word) || reader.accept("no" + word);
  }

  private static long number(TokenReader reader) {
    String sign = reader.accept("-") ? "-" : "";
    reader.accept("+");
    if (reader.peek().type() != Token.Type.NUMBER) {
      throw reader.expected("a whole number");
    }
    try {
      return Long.parseLong(sign + reader.next().value());
    } catch (NumberFormatException e) {
      throw Failure.OUT_OF_RANGE.because("A sequence takes whole numbers that fit a BIGINT.", e);
    }
  }

  private static long largest(DataType type) {
    require(
        type.kind().isExact() && type.kind() != Kind.COUNTER,
        "its type must be an integer type, not " + type);
    return switch (type.kind()) {
      case TINYINT -> Byte.MAX_VALUE;
      case SMALLINT -> Short.MAX_VALUE;
      case INT -> Integer.MAX_VALUE;
      default -> Long.MAX_VALUE;
    };
  }

  private static void require(boolean condition, String rule) {
    if (!condition) {
      throw Failure.INVALID_ARGUMENT.because("Invalid sequence or identity column: " + rule + ".");
    }
  }
}
