package dev.accordjdbc.internal.dialect.cql;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.text.Token;
import dev.accordjdbc.internal.dialect.type.Conversions;
import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.dialect.type.Fields;
import dev.accordjdbc.internal.dialect.type.Kind;
import dev.accordjdbc.internal.dialect.type.ValueText;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives terms their types and values. */
public final class Terms {
  private Terms() {}

  /**
   * The value of a known term, exactly of the type. UNKNOWN takes the type that it is written in.
   */
  public static @Nullable Object evaluate(Term term, DataType type, Inputs inputs) {
    return Conversions.lossless(plainValue(term, type, inputs), type);
  }

  /** The value before any rounding that the type would ask for. */
  public static @Nullable Object plainValue(Term term, DataType type, Inputs inputs) {
    if (term instanceof Term.Marker marker) {
      return inputs.parameter(marker.parameter());
    }
    if (term instanceof Term.Constant constant) {
      return constant(constant, type);
    }
    if (term instanceof Term.Generated generated) {
      return inputs.generate(generated.kind());
    }
    if (term instanceof Term.Items items) {
      return items(items, type, inputs);
    }
    if (term instanceof Term.Entries entries) {
      return entries(entries, type, inputs);
    }
    if (term instanceof Term.Null) {
      return null;
    }
    throw new IllegalArgumentException("Only the server can evaluate this term");
  }

  /** Notes the type that each marker in the term takes, by parameter. */
  public static void inferTypes(Term term, DataType type, Map<Integer, DataType> types) {
    if (term instanceof Term.Marker marker) {
      types.merge(
          marker.parameter(), type, (old, fresh) -> old.kind() == Kind.UNKNOWN ? fresh : old);
    } else if (term instanceof Term.Items items) {
      for (int i = 0; i < items.items().size(); i++) {
        inferTypes(items.items().get(i), itemType(type, i), types);
      }
    } else if (term instanceof Term.Entries entries) {
      for (int i = 0; i < entries.keys().size(); i++) {
        Term key = entries.keys().get(i);
        inferTypes(key, keyType(type), types);
        inferTypes(entries.values().get(i), valueType(type, key), types);
      }
    }
  }

  private static Object constant(Term.Constant constant, DataType type) {
    String text = constant.text();
    return switch (constant.type()) {
      case STRING -> text;
      case NUMBER -> number(text, type);
      case BYTES -> ValueText.parse("0x" + text, DataType.BLOB);
      case UUID -> ValueText.parse(text, DataType.UUID);
      case DURATION -> ValueText.parse(text, DataType.DURATION);
      default -> word(text);
    };
  }

  private static Object number(String text, DataType type) {
    return switch (type.kind()) {
      case FLOAT, DOUBLE -> ValueText.parse(text, type);
      // CQL counts days with 1970 in the middle of an unsigned int, and time in nanoseconds.
      case DATE -> LocalDate.ofEpochDay(counted(text, 1L << 32, type) + Integer.MIN_VALUE);
      case TIME -> LocalTime.ofNanoOfDay(counted(text, LocalTime.MAX.toNanoOfDay() + 1, type));
      case TIMESTAMP -> ValueText.parse(text, DataType.BIGINT);
      default -> Conversions.toNumber(text);
    };
  }

  private static long counted(String text, long limit, DataType type) {
    long count = (Long) ValueText.parse(text, DataType.BIGINT);
    if (count < 0 || count >= limit) {
      throw Failure.OUT_OF_RANGE.because(count + " is out of range for " + type + ".");
    }
    return count;
  }

  private static Object word(String text) {
    return switch (text) {
      case "true" -> true;
      case "false" -> false;
      case "nan", "-nan" -> Double.NaN;
      case "infinity" -> Double.POSITIVE_INFINITY;
      case "-infinity" -> Double.NEGATIVE_INFINITY;
      default ->
          throw Failure.TYPE_MISMATCH.because(
              text + " is not a value here. A string takes single quotes.");
    };
  }

  private static @Nullable Object items(Term.Items term, DataType type, Inputs inputs) {
    boolean tuple = term.bracket().equals("(");
    if (tuple && term.items().size() == 1 && type.kind() != Kind.TUPLE && type.kind() != Kind.UDT) {
      return plainValue(term.items().get(0), type, inputs);
    }
    List<@Nullable Object> values = new ArrayList<>();
    for (Term item : term.items()) {
      Object value = evaluate(item, itemType(type, values.size()), inputs);
      values.add(tuple ? value : present(value));
    }
    if (tuple) {
      return new Fields(values);
    }
    return term.bracket().equals("[") ? values : new LinkedHashSet<>(values);
  }

  private static Object entries(Term.Entries term, DataType type, Inputs inputs) {
    Map<Object, @Nullable Object> values = new LinkedHashMap<>();
    for (int i = 0; i < term.keys().size(); i++) {
      Term key = term.keys().get(i);
      Object value = evaluate(term.values().get(i), valueType(type, key), inputs);
      if (type.kind() == Kind.UDT) {
        values.put(fieldName(key), value);
      } else {
        values.put(present(evaluate(key, keyType(type), inputs)), present(value));
      }
    }
    return values;
  }

  static Object present(@Nullable Object element) {
    if (element == null) {
      throw Failure.INVALID_DATA.because("An element or key of a collection cannot be NULL.");
    }
    return element;
  }

  private static DataType itemType(DataType type, int index) {
    List<DataType> parts = type.arguments();
    return switch (type.kind()) {
      case LIST, SET, VECTOR -> parts.get(0);
      case TUPLE, UDT -> index < parts.size() ? parts.get(index) : DataType.UNKNOWN;
      default -> DataType.UNKNOWN;
    };
  }

  private static DataType keyType(DataType type) {
    return type.kind() == Kind.MAP ? type.arguments().get(0) : DataType.UNKNOWN;
  }

  private static DataType valueType(DataType type, Term key) {
    return switch (type.kind()) {
      case MAP -> type.arguments().get(1);
      case UDT -> type.arguments().get(fieldIndex(type, fieldName(key)));
      default -> DataType.UNKNOWN;
    };
  }

  private static String fieldName(Term key) {
    if (key instanceof Term.Constant name && name.type() == Token.Type.WORD) {
      return name.text();
    }
    throw Failure.TYPE_MISMATCH.because(
        "A value of a user-defined type takes names of fields, as in {city: 'Oslo'}.");
  }

  static int fieldIndex(DataType type, String field) {
    int index = type.fieldNames().indexOf(field);
    if (index < 0) {
      throw Failure.UNKNOWN_COLUMN.because("The type " + type + " has no field " + field + ".");
    }
    return index;
  }
}
