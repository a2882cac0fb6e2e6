package dev.accordjdbc.shop;

import dev.accordjdbc.testkit.CassandraExtension;
import org.junit.jupiter.api.extension.RegisterExtension;

class ShopOnCassandraTest extends ShopScenarios {
  @RegisterExtension static CassandraExtension db = CassandraExtension.accord();

  @Override
  String url() {
    return db.url();
  }
}
