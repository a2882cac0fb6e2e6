package dev.accordjdbc.internal.dialect.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An INSERT, UPSERT, UPDATE, DELETE or MERGE as it was written. */
public sealed interface WriteNode extends StatementNode {
  List<QueryNode.Definition> with();

  FromNode.Named target();

  List<Node> returning();

  /**
   * An INSERT or UPSERT.
   *
   * @param columns null if the statement lists none
   */
  record Insert(
      List<QueryNode.Definition> with,
      FromNode.Named target,
      @Nullable List<Node.Name> columns,
      Overriding overriding,
      QueryNode rows,
      boolean upsert,
      @Nullable OnConflict onConflict,
      List<Node> returning)
      implements WriteNode {
    Insert withRows(QueryNode other) {
      return new Insert(with, target, columns, overriding, other, upsert, onConflict, returning);
    }
  }

  /**
   * An UPDATE, or a DELETE if it has no assignments.
   *
   * @param others the tables of UPDATE's FROM or DELETE's USING
   */
  record Change(
      List<QueryNode.Definition> with,
      FromNode.Named target,
      List<Assign> assignments,
      @Nullable FromNode others,
      @Nullable Node where,
      List<Node> returning)
      implements WriteNode {}

  /** A MERGE. For each row of the source, the first clause that applies to it is carried out. */
  record Merge(
      List<QueryNode.Definition> with,
      FromNode.Named target,
      FromNode source,
      Node on,
      List<WhenMatched> matched,
      List<WhenNotMatched> notMatched,
      List<Node> returning)
      implements WriteNode {}

  /** Updates the row, or deletes it if it has no assignments. */
  record WhenMatched(@Nullable Node condition, List<Assign> assignments) {}

  record WhenNotMatched(
      @Nullable Node condition,
      @Nullable List<Node.Name> columns,
      Overriding overriding,
      List<Node> values) {}

  /** Whose value gives way when an INSERT lists one for an identity column. */
  enum Overriding {
    NEITHER,
    SYSTEM,
    USER
  }

  /** One column of SET. */
  record Assign(Node.Name column, Node value) {}

  /** ON CONFLICT or ON DUPLICATE KEY, which does nothing if it has no assignments. */
  record OnConflict(
      List<String> columns,
      @Nullable String constraint,
      List<Assign> assignments,
      @Nullable Node where) {}
}
