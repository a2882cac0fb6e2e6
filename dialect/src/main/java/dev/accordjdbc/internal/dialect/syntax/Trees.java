package dev.accordjdbc.internal.dialect.syntax;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.accordjdbc.internal.dialect.text.StatementText;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Keeps the trees of recent shapes of text, since JSqlParser takes most of a new statement's time.
 * A shape is all that the grammar is shown and holds no literal's value, so a kept tree is the one
 * that parsing would give, and may serve any cluster. Failures are not kept.
 */
final class Trees<T> {
  private static final int KEPT_CHARACTERS = 500_000;
  private static final int LEAST_WEIGHT = 200;
  private static final int MOST_TOKENS = 10_000;

  private final Function<Skeleton, T> grammar;
  private final Cache<Skeleton.Shape, T> trees =
      Caffeine.newBuilder()
          .maximumWeight(KEPT_CHARACTERS)
          .<Skeleton.Shape, T>weigher((shape, tree) -> Math.max(LEAST_WEIGHT, shape.characters()))
          .executor(Runnable::run)
          .build();

  Trees(Function<Skeleton, T> grammar) {
    this.grammar = grammar;
  }

  Parsed<T> shared(StatementText text) {
    if (text.tokens().size() > MOST_TOKENS) {
      return unshared(text);
    }
    List<Object> literals = new ArrayList<>();
    Skeleton skeleton =
        new Skeleton(
            text,
            value -> {
              literals.add(value);
              return new Node.LiteralRef(literals.size() - 1);
            });
    Skeleton.Shape shape = skeleton.shape();
    T tree = trees.getIfPresent(shape);
    if (tree == null) {
      // Outside the cache's lock, which would make other shapes wait for the parser.
      tree = grammar.apply(skeleton);
      trees.put(shape, tree);
    }
    return new Parsed<>(tree, skeleton.parameterNames(), literals);
  }

  Parsed<T> unshared(StatementText text) {
    Skeleton skeleton = new Skeleton(text, Node.Literal::new);
    return new Parsed<>(grammar.apply(skeleton), skeleton.parameterNames(), List.of());
  }
}
