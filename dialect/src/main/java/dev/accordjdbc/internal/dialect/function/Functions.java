package dev.accordjdbc.internal.dialect.function;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.dialect.type.Kind;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds scalar functions by name and argument types. */
public final class Functions {
  /** The groups in which JDBC lists functions. */
  public enum Family {
    NUMERIC,
    STRING,
    TIME,
    SYSTEM
  }

  private static final Set<String> WITH_UNIT =
      Set.of(
          "extract",
          "date_part",
          "date_trunc",
          "timestampadd",
          "timestampdiff",
          "dateadd",
          "datediff");
  private static final Map<Family, Library> LIBRARIES = libraries();

  private Functions() {}

  /**
   * The function of this lower-case name, or the operator of this symbol. A constant unit as the
   * first argument can narrow the result's type: a date plus some days is a date.
   */
  public static ScalarFunction resolve(
      String name, List<DataType> argumentTypes, @Nullable Object firstConstant) {
    List<Library.Form> forms =
        LIBRARIES.values().stream().flatMap(library -> library.forms(name).stream()).toList();
    if (forms.isEmpty()) {
      throw Failure.UNKNOWN_FUNCTION.because("Unknown function " + name + ".");
    }
    Library.CallSite call = new Library.CallSite(argumentTypes, firstConstant);
    List<ScalarFunction> candidates =
        forms.stream().map(form -> form.resolve(call)).filter(Objects::nonNull).toList();
    return first(candidates, argumentTypes, Functions::widens)
        .or(() -> first(candidates, argumentTypes, Functions::converts))
        .orElseThrow(() -> wrongArguments(name, argumentTypes));
  }

  /** Whether the function's first argument is a unit of time, which SQL writes as a bare word. */
  public static boolean takesUnit(String name) {
    return WITH_UNIT.contains(name);
  }

  /** The names of a family's functions in lower case, sorted, without operators. */
  public static List<String> names(Family family) {
    return requireNonNull(LIBRARIES.get(family)).names().stream()
        .filter(name -> Character.isLetter(name.charAt(0)))
        .toList();
  }

  static DbException wrongArguments(String name, List<DataType> types) {
    return Failure.UNKNOWN_FUNCTION.because(
        "There is no "
            + name
            + types.stream().map(DataType::toString).collect(joining(", ", "(", ")"))
            + ". Check the number of arguments, or use CAST.");
  }

  private static Optional<ScalarFunction> first(
      List<ScalarFunction> candidates, List<DataType> types, BiPredicate<Kind, Kind> fits) {
    return candidates.stream()
        .filter(
            function ->
                IntStream.range(0, types.size())
                    .allMatch(
                        i ->
                            fits.test(
                                types.get(i).kind(), function.parameterTypes().get(i).kind())))
        .findFirst();
  }

  private static boolean widens(Kind argument, Kind parameter) {
    return argument == parameter
        || argument == Kind.UNKNOWN
        || switch (parameter) {
          case UNKNOWN -> true;
          case TEXT -> argument.isText();
          case DOUBLE -> argument.isNumber();
          case DECIMAL -> argument.isExact();
          case TIMESTAMP -> argument == Kind.DATE;
          case UUID, TIMEUUID -> argument == Kind.UUID || argument == Kind.TIMEUUID;
          default -> parameter.isInteger() && argument.isInteger();
        };
  }

  private static boolean converts(Kind argument, Kind parameter) {
    return widens(argument, parameter)
        || argument.isText()
        || (parameter.isText() && argument != Kind.BLOB)
        || (argument.isNumber() && parameter.isNumber());
  }

  private static Map<Family, Library> libraries() {
    Map<Family, Library> libraries = new EnumMap<>(Family.class);
    Function<Family, Library> of =
        family -> libraries.computeIfAbsent(family, key -> new Library());
    NumberFunctions.addTo(of.apply(Family.NUMERIC));
    TextFunctions.addTo(of.apply(Family.STRING));
    ByteFunctions.addTo(of.apply(Family.STRING));
    RegexFunctions.addTo(of.apply(Family.STRING));
    TimeFunctions.addTo(of.apply(Family.TIME));
    IntervalFunctions.addTo(of.apply(Family.TIME));
    UuidFunctions.addTo(of.apply(Family.SYSTEM));
    GeneralFunctions.addTo(of.apply(Family.SYSTEM));
    return libraries;
  }
}
