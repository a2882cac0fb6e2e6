package dev.accordjdbc.internal.jdbc;

import dev.accordjdbc.internal.dialect.plan.Parameter;
import dev.accordjdbc.internal.jdbc.meta.TypeFacts;
import java.sql.ParameterMetaData;
import java.sql.SQLException;
import java.util.List;

/** Describes each parameter by the type that its place in the statement calls for. */
public final class JdbcParameterMetaData extends JdbcWrapper implements ParameterMetaData {
  private final List<Parameter> parameters;

  JdbcParameterMetaData(List<Parameter> parameters) {
    this.parameters = parameters;
  }

  private TypeFacts type(int parameter) throws SQLException {
    return TypeFacts.of(
        parameters.get(Checks.index(parameter, parameters.size(), "parameter")).type());
  }

  @Override
  public int getParameterCount() {
    return parameters.size();
  }

  @Override
  public int getParameterType(int parameter) throws SQLException {
    return type(parameter).code();
  }

  @Override
  public String getParameterTypeName(int parameter) throws SQLException {
    return type(parameter).name();
  }

  @Override
  public String getParameterClassName(int parameter) throws SQLException {
    return type(parameter).className();
  }

  @Override
  public int getPrecision(int parameter) throws SQLException {
    return type(parameter).precision();
  }

  @Override
  public int getScale(int parameter) throws SQLException {
    return type(parameter).scale();
  }

  @Override
  public boolean isSigned(int parameter) throws SQLException {
    return type(parameter).isSigned();
  }

  @Override
  public int isNullable(int parameter) throws SQLException {
    type(parameter);
    return parameterNullableUnknown;
  }

  @Override
  public int getParameterMode(int parameter) throws SQLException {
    type(parameter);
    return parameterModeIn;
  }
}
