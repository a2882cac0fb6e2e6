package dev.accordjdbc.internal.dialect.syntax;

import dev.accordjdbc.internal.dialect.Failure;
import java.util.ArrayList;
import java.util.List;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.statement.ReturningClause;
import net.sf.jsqlparser.statement.Statement;
import net.sf.jsqlparser.statement.delete.Delete;
import net.sf.jsqlparser.statement.insert.Insert;
import net.sf.jsqlparser.statement.insert.InsertConflictAction;
import net.sf.jsqlparser.statement.insert.InsertConflictTarget;
import net.sf.jsqlparser.statement.merge.Merge;
import net.sf.jsqlparser.statement.merge.MergeDelete;
import net.sf.jsqlparser.statement.merge.MergeInsert;
import net.sf.jsqlparser.statement.merge.MergeOperation;
import net.sf.jsqlparser.statement.merge.MergeUpdate;
import net.sf.jsqlparser.statement.select.FromItem;
import net.sf.jsqlparser.statement.update.Update;
import net.sf.jsqlparser.statement.update.UpdateSet;
import org.jspecify.annotations.Nullable;

/** Turns JSqlParser's INSERT, UPDATE, DELETE and MERGE into nodes. */
final class WriteTranslator {
  private final Skeleton skeleton;
  private final QueryTranslator queries;
  private final ExpressionTranslator expressions;
  private final FromTranslator sources;

  WriteTranslator(Skeleton skeleton, QueryTranslator queries) {
    this.skeleton = skeleton;
    this.queries = queries;
    expressions = queries.expressions();
    sources = queries.sources();
  }

  WriteNode write(Statement statement, boolean upsert) {
    if (statement instanceof Insert insert) {
      return insert(insert, upsert);
    } else if (statement instanceof Update update) {
      return update(update);
    } else if (statement instanceof Delete delete) {
      return delete(delete);
    } else if (statement instanceof Merge merge) {
      return merge(merge);
    }
    throw skeleton.errorAt(0);
  }

  private WriteNode insert(Insert insert, boolean upsert) {
    List<Node.Name> columns =
        insert.getColumns() == null
            ? null
            : insert.getColumns().stream().map(expressions::name).toList();
    QueryNode rows;
    if (insert.isOnlyDefaultValues()) {
      columns = List.of();
      rows = new QueryNode.ValueRows(List.of(List.of()));
    } else if (insert.getSelect() == null) {
      throw Skeleton.unsupported("INSERT without VALUES or a query");
    } else {
      rows = queries.query(insert.getSelect());
    }
    WriteNode.OnConflict onConflict = onConflict(insert);
    if (upsert && onConflict != null) {
      throw Failure.SYNTAX.because("Syntax error: UPSERT takes no ON CONFLICT; write INSERT.");
    }
    return new WriteNode.Insert(
        queries.definitions(insert.getWithItemsList()),
        sources.named(insert.getTable()),
        columns,
        skeleton.overriding(),
        rows,
        upsert,
        onConflict,
        returning(insert.getReturningClause()));
  }

  private WriteNode.@Nullable OnConflict onConflict(Insert insert) {
    if (insert.getDuplicateUpdateSets() != null && !insert.getDuplicateUpdateSets().isEmpty()) {
      return new WriteNode.OnConflict(
          List.of(), null, assignments(insert.getDuplicateUpdateSets()), null);
    }
    InsertConflictAction action = insert.getConflictAction();
    if (action == null) {
      return null;
    }
    InsertConflictTarget target = insert.getConflictTarget();
    String constraint = target == null ? null : target.getConstraintName();
    return new WriteNode.OnConflict(
        target == null
            ? List.of()
            : target.getIndexColumnNames().stream().map(skeleton::name).toList(),
        constraint == null ? null : skeleton.name(constraint),
        action.getUpdateSets() == null ? List.of() : assignments(action.getUpdateSets()),
        expressions.optional(action.getWhereExpression()));
  }

  private WriteNode update(Update update) {
    List<WriteNode.Assign> assignments = assignments(update.getUpdateSets());
    FromNode others =
        update.getFromItem() == null ? null : sources.from(update.getFromItem(), update.getJoins());
    Node where = expressions.optional(update.getWhere());
    return new WriteNode.Change(
        queries.definitions(update.getWithItemsList()),
        sources.named(update.getTable()),
        assignments,
        others,
        where,
        returning(update.getReturningClause()));
  }

  private WriteNode delete(Delete delete) {
    FromNode others = null;
    if (delete.getUsingFromItemList() != null) {
      for (FromItem item : delete.getUsingFromItemList()) {
        FromNode next = sources.from(item, null);
        others = others == null ? next : FromNode.Joined.cross(others, next);
      }
    }
    Node where = expressions.optional(delete.getWhere());
    if (delete.getTable() == null) {
      throw Failure.SYNTAX.because("Syntax error: DELETE names no table.");
    }
    return new WriteNode.Change(
        queries.definitions(delete.getWithItemsList()),
        sources.named(delete.getTable()),
        List.of(),
        others,
        where,
        returning(delete.getReturningClause()));
  }

  private WriteNode merge(Merge merge) {
    FromNode source = sources.from(merge.getFromItem(), null);
    Node on = expressions.translate(merge.getOnCondition());
    List<MergeOperation> clauses = merge.getOperations();
    if (clauses == null || clauses.isEmpty()) {
      throw Failure.SYNTAX.because("Syntax error: MERGE needs WHEN MATCHED or WHEN NOT MATCHED.");
    }
    // With several, the skeleton cannot tell which one an OVERRIDING belongs to.
    boolean oneInsert = clauses.stream().filter(MergeInsert.class::isInstance).count() == 1;
    List<WriteNode.WhenMatched> matched = new ArrayList<>();
    List<WriteNode.WhenNotMatched> notMatched = new ArrayList<>();
    for (MergeOperation clause : clauses) {
      if (clause instanceof MergeInsert insert && insert.getWhereCondition() == null) {
        notMatched.add(
            new WriteNode.WhenNotMatched(
                expressions.optional(insert.getAndPredicate()),
                insert.getColumns() == null
                    ? null
                    : insert.getColumns().stream().map(expressions::name).toList(),
                oneInsert ? skeleton.overriding() : WriteNode.Overriding.NEITHER,
                expressions.all(insert.getValues())));
      } else if (clause instanceof MergeUpdate update
          && update.getWhereCondition() == null
          && update.getDeleteWhereCondition() == null) {
        matched.add(
            new WriteNode.WhenMatched(
                expressions.optional(update.getAndPredicate()),
                assignments(update.getUpdateSets())));
      } else if (clause instanceof MergeDelete delete) {
        matched.add(
            new WriteNode.WhenMatched(expressions.optional(delete.getAndPredicate()), List.of()));
      } else {
        throw Skeleton.unsupported("WHERE in a clause of MERGE, unlike a condition after AND,");
      }
    }
    return new WriteNode.Merge(
        queries.definitions(merge.getWithItemsList()),
        sources.named(merge.getTable()),
        source,
        on,
        matched,
        notMatched,
        returning(merge.getReturningClause()));
  }

  private List<WriteNode.Assign> assignments(List<UpdateSet> sets) {
    List<WriteNode.Assign> assignments = new ArrayList<>();
    for (UpdateSet set : sets) {
      if (set.getColumns().size() != set.getValues().size()) {
        throw Skeleton.unsupported("SET with anything but one value for each column");
      }
      for (int i = 0; i < set.getColumns().size(); i++) {
        Expression value = set.getValues().get(i);
        assignments.add(
            new WriteNode.Assign(
                expressions.name(set.getColumns().get(i)), expressions.translate(value)));
      }
    }
    return assignments;
  }

  private List<Node> returning(@Nullable ReturningClause clause) {
    return clause == null
        ? List.of()
        : clause.stream().map(item -> expressions.translate(item.getExpression())).toList();
  }
}
