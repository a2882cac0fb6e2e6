package dev.accordjdbc.internal.jdbc.meta;

import static java.util.stream.Collectors.toSet;

import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.servererrors.QueryValidationException;
import com.datastax.oss.driver.api.core.servererrors.ServerError;
import dev.accordjdbc.internal.cluster.Call;
import dev.accordjdbc.internal.dialect.CqlText;
import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.schema.Column;
import dev.accordjdbc.internal.dialect.schema.Table;
import dev.accordjdbc.internal.dialect.schema.TableName;
import dev.accordjdbc.internal.exec.Session;
import dev.accordjdbc.internal.options.Option;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The grants that the signed-in role may see. There are none where the cluster checks none. */
public final class PrivilegeListings {
  /** A permission on a resource, which the server writes like {@code <table shop.orders>}. */
  private record Grant(String role, String permission) {}

  private final Session session;
  private final Map<String, List<Grant>> byResource = new HashMap<>();

  public PrivilegeListings(Session session, Call call) {
    this.session = session;
    String user = session.settings().find(Option.USER);
    // Only some roles may list everyone's grants; each may list its own.
    if (user != null && !load("LIST ALL PERMISSIONS", call)) {
      load("LIST ALL PERMISSIONS OF " + CqlText.string(user), call);
    }
  }

  private boolean load(String cql, Call call) {
    List<Row> rows;
    try {
      rows = ServerRows.read(session, call, cql);
    } catch (DbException e) {
      if (e.getCause() instanceof QueryValidationException || e.getCause() instanceof ServerError) {
        return false;
      }
      throw e;
    }
    for (Row row : rows) {
      byResource
          .computeIfAbsent(ServerRows.text(row, "resource"), resource -> new ArrayList<>())
          .add(new Grant(ServerRows.text(row, "role"), ServerRows.text(row, "permission")));
    }
    return true;
  }

  public Listing onTables(Scope scope) {
    Listing listing =
        new Listing("TABLE_CAT TABLE_SCHEM TABLE_NAME GRANTOR GRANTEE PRIVILEGE IS_GRANTABLE");
    for (Table table : scope.tables(session.catalog())) {
      list(table.name(), () -> listing.add(table.name()));
    }
    return listing.sortedBy("TABLE_SCHEM", "TABLE_NAME", "PRIVILEGE", "GRANTEE");
  }

  /** Grants cover whole tables, so each column has those of its table. */
  public Listing onColumns(Scope scope, NamePattern names) {
    Listing listing =
        new Listing(
            "TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME GRANTOR GRANTEE PRIVILEGE IS_GRANTABLE");
    for (Table table : scope.tables(session.catalog())) {
      for (Column column : table.visibleColumns()) {
        if (names.matches(column.name())) {
          list(table.name(), () -> listing.add(table.name()).set("COLUMN_NAME", column.name()));
        }
      }
    }
    return listing.sortedBy("COLUMN_NAME", "PRIVILEGE", "GRANTEE");
  }

  private void list(TableName table, Supplier<Listing.Row> rows) {
    Set<Grant> grants =
        Stream.of(
                "<all keyspaces>",
                "<keyspace " + table.keyspace() + ">",
                "<all tables in " + table.keyspace() + ">",
                "<table " + table + ">")
            .flatMap(resource -> byResource.getOrDefault(resource, List.of()).stream())
            .collect(toSet());
    for (Grant grant : grants) {
      boolean grantable = grants.contains(new Grant(grant.role(), "AUTHORIZE"));
      for (String privilege : privileges(grant.permission())) {
        rows.get()
            .set("GRANTEE", grant.role())
            .set("PRIVILEGE", privilege)
            .set("IS_GRANTABLE", grantable ? "YES" : "NO");
      }
    }
  }

  private static List<String> privileges(String permission) {
    return switch (permission) {
      case "MODIFY" -> List.of("INSERT", "UPDATE", "DELETE");
      case "AUTHORIZE", "CREATE" -> List.of();
      default -> List.of(permission);
    };
  }
}
