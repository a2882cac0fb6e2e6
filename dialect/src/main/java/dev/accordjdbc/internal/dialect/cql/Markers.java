package dev.accordjdbc.internal.dialect.cql;

import static java.util.Objects.requireNonNull;

import dev.accordjdbc.internal.dialect.plan.Parameter;
import dev.accordjdbc.internal.dialect.text.StatementText;
import dev.accordjdbc.internal.dialect.text.Token;
import dev.accordjdbc.internal.dialect.type.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Numbers a statement's markers as parameters. Markers of one name are one parameter. */
public final class Markers {
  private final List<@Nullable String> names = new ArrayList<>();
  private final Map<Token, Integer> parameters = new LinkedHashMap<>();

  public Markers(StatementText statement) {
    Map<String, Integer> byName = new HashMap<>();
    for (Token token : statement.tokens()) {
      if (token.type() == Token.Type.MARKER) {
        parameters.put(token, add(null));
      } else if (token.type() == Token.Type.NAMED_MARKER) {
        parameters.put(token, byName.computeIfAbsent(token.value(), this::add));
      }
    }
  }

  private int add(@Nullable String name) {
    names.add(name);
    return names.size() - 1;
  }

  static boolean isMarker(Token token) {
    return token.type() == Token.Type.MARKER || token.type() == Token.Type.NAMED_MARKER;
  }

  public int parameterCount() {
    return names.size();
  }

  int parameterOf(Token marker) {
    return requireNonNull(parameters.get(marker));
  }

  /** The parameter of each marker, in the order of the text. */
  public List<Integer> parametersInOrder() {
    return List.copyOf(parameters.values());
  }

  /** Every parameter, with its type where one is given for its index. */
  public List<Parameter> describe(Map<Integer, DataType> types) {
    return IntStream.range(0, names.size())
        .mapToObj(i -> new Parameter(names.get(i), types.getOrDefault(i, DataType.UNKNOWN)))
        .toList();
  }
}
