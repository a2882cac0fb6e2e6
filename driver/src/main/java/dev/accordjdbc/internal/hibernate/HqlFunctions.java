package dev.accordjdbc.internal.hibernate;

import org.hibernate.boot.model.FunctionContributions;
import org.hibernate.dialect.Dialect;
import org.hibernate.dialect.function.CommonFunctionFactory;

/** The driver's functions beyond those that Hibernate assumes of every database. */
final class HqlFunctions {
  private HqlFunctions() {}

  static void contribute(FunctionContributions contributions, Dialect dialect) {
    CommonFunctionFactory functions = new CommonFunctionFactory(contributions);
    functions.concat_pipeOperator();
    functions.windowFunctions();
  }
}
