package dev.accordjdbc.internal.hibernate;

import org.hibernate.boot.model.FunctionContributions;
import org.hibernate.dialect.function.CommonFunctionFactory;

/** The driver's functions beyond those that Hibernate assumes of every database. */
final class HqlFunctions {
  private HqlFunctions() {}

  static void contribute(FunctionContributions contributions) {
    CommonFunctionFactory functions = new CommonFunctionFactory(contributions);
    // Unlike concat(), the operator gives NULL for a NULL, as JPQL's concat must.
    functions.concat_pipeOperator();
    functions.ascii();
    functions.chr_char();
    functions.initcap();
    functions.instr();
    functions.octetLength();
    functions.bitLength();
    functions.repeat();
    functions.reverse();
    functions.substr();
    functions.translate();
    functions.trim2();

    functions.cbrt();
    functions.cot();
    functions.degrees();
    functions.radians();
    functions.log10();
    functions.pi();
    functions.rand();

    functions.dateTrunc();
    functions.trunc_dateTrunc();
    functions.lastDay();

    functions.everyAny_boolAndOr();
    functions.listagg_stringAgg("varchar");
    functions.median();
    functions.stddevPopSamp();
    functions.varPopSamp();
    functions.windowFunctions();
  }
}
