package dev.accordjdbc.internal.hibernate;

import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.sql.ast.Clause;
import org.hibernate.sql.ast.SqlAstTranslator;
import org.hibernate.sql.ast.spi.StandardSqlAstTranslator;
import org.hibernate.sql.ast.spi.StandardSqlAstTranslatorFactory;
import org.hibernate.sql.ast.tree.Statement;
import org.hibernate.sql.ast.tree.from.NamedTableReference;
import org.hibernate.sql.exec.spi.JdbcOperation;

/** Standard SQL, with an alias on the target of UPDATE and DELETE for subqueries to refer to. */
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
  protected void renderDmlTargetTableExpression(NamedTableReference table) {
    super.renderDmlTargetTableExpression(table);
    if (getClauseStack().getCurrent() != Clause.INSERT) {
      renderTableReferenceIdentificationVariable(table);
    }
  }
}
