package dev.accordjdbc.internal.dialect.function;

import dev.accordjdbc.internal.dialect.function.ScalarFunction.Body;
import dev.accordjdbc.internal.dialect.function.ScalarFunction.Trait;
import dev.accordjdbc.internal.dialect.type.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Functions by name, each with its forms in order of preference. */
final class Library {
  /** One form of a function. */
  interface Form {
    /** The function for this call, or null if the form does not take such arguments. */
    @Nullable ScalarFunction resolve(CallSite call);
  }

  /**
   * What is known of a call before it runs.
   *
   * @param firstConstant the first argument, if it is a constant
   */
  record CallSite(List<DataType> types, @Nullable Object firstConstant) {
    int count() {
      return types.size();
    }

    DataType type(int index) {
      return types.get(index);
    }
  }

  private final Map<String, List<Form>> forms = new TreeMap<>();

  /** Adds a form under each of the names, which spaces separate. */
  void add(String names, Form form) {
    for (String name : names.split(" ", -1)) {
      forms.computeIfAbsent(name, key -> new ArrayList<>()).add(form);
    }
  }

  /** Starts a form with fixed parameter types. */
  Signature define(String names, DataType... parameters) {
    return new Signature(names, List.of(parameters));
  }

  Set<String> names() {
    return Collections.unmodifiableSet(forms.keySet());
  }

  List<Form> forms(String name) {
    return forms.getOrDefault(name, List.of());
  }

  /** A form's parameters, waiting for its body. */
  final class Signature {
    private final String names;
    private final int required;
    private final List<DataType> parameters;
    private boolean repeats;

    private Signature(String names, List<DataType> parameters) {
      this.names = names;
      this.required = parameters.size();
      this.parameters = new ArrayList<>(parameters);
    }

    Signature optional(DataType... types) {
      parameters.addAll(List.of(types));
      return this;
    }

    /** Lets the last parameter repeat. */
    Signature repeating() {
      repeats = true;
      return this;
    }

    void returns(DataType result, Body body, Trait... traits) {
      add(
          names,
          call -> {
            if (call.count() < required || (call.count() > parameters.size() && !repeats)) {
              return null;
            }
            List<DataType> types =
                IntStream.range(0, call.count())
                    .mapToObj(i -> parameters.get(Math.min(i, parameters.size() - 1)))
                    .toList();
            return new ScalarFunction(types, result, body, traits);
          });
    }
  }
}
