package dev.accordjdbc.shop;

import dev.accordjdbc.testkit.CassandraServer;
import dev.accordjdbc.testkit.CassandraVersion;
import org.springframework.boot.builder.SpringApplicationBuilder;

/** Starts a throwaway Cassandra, and the shop on it. Both end with this process. */
public final class LocalShop {
  private LocalShop() {}

  public static void main(String[] args) {
    String url = CassandraServer.shared(CassandraVersion.V6_0).createKeyspace("shop").url();
    new SpringApplicationBuilder(ShopApplication.class)
        .properties("spring.datasource.url=" + url)
        .run(args);
    System.out.println("The shop is open on " + url + ". Try: curl localhost:8080/products");
  }
}
