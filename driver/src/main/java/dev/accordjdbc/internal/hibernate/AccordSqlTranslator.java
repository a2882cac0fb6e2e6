package dev.accordjdbc.internal.hibernate;

import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.query.sqm.produce.function.internal.PatternRenderer;
import org.hibernate.sql.ast.Clause;
import org.hibernate.sql.ast.SqlAstTranslator;
import org.hibernate.sql.ast.spi.StandardSqlAstTranslator;
import org.hibernate.sql.ast.spi.StandardSqlAstTranslatorFactory;
import org.hibernate.sql.ast.tree.Statement;
import org.hibernate.sql.ast.tree.expression.FunctionExpression;
import org.hibernate.sql.ast.tree.expression.SelfRenderingExpression;
import org.hibernate.sql.ast.tree.from.NamedTableReference;
import org.hibernate.sql.exec.spi.JdbcOperation;

/** Standard SQL, but for the functions of time and an alias on the target of UPDATE and DELETE. */
final class AccordSqlTranslator<T extends JdbcOperation> extends StandardSqlAstTranslator<T> {
  static final class Factory extends StandardSqlAstTranslatorFactory {
    @Override
    protected <O extends JdbcOperation> SqlAstTranslator<O> buildTranslator(
        SessionFactoryImplementor factory, Statement statement) {
      return new AccordSqlTranslator<>(factory, statement);
    }
  }

  private AccordSqlTranslator(SessionFactoryImplementor factory, Statement statement) {
    super(factory, statement);
  }

  @Override
  public void visitSelfRenderingExpression(SelfRenderingExpression expression) {
    if (expression instanceof FunctionExpression call) {
      String pattern = TimeCalls.pattern(call.getFunctionName(), call.getArguments());
      if (pattern != null) {
        new PatternRenderer(pattern).render(this, call.getArguments(), this);
        return;
      }
    }
    super.visitSelfRenderingExpression(expression);
  }

  @Override
  protected void renderDmlTargetTableExpression(NamedTableReference table) {
    super.renderDmlTargetTableExpression(table);
    if (getClauseStack().getCurrent() != Clause.INSERT) {
      renderTableReferenceIdentificationVariable(table);
    }
  }
}
