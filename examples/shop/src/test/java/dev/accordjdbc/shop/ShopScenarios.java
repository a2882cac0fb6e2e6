package dev.accordjdbc.shop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.data.domain.Page;
import org.springframework.data.domain.PageRequest;
import org.springframework.data.domain.Pageable;
import org.springframework.data.domain.Sort;
import org.springframework.orm.ObjectOptimisticLockingFailureException;
import org.springframework.web.client.HttpClientErrorException;
import org.springframework.web.client.RestClient;

/** The shop's tests. A subclass gives the URL and nothing else. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class ShopScenarios {
  private ConfigurableApplicationContext app;
  private Shop shop;
  private Products products;
  private RestClient http;

  abstract String url();

  @BeforeAll
  void open() {
    app =
        SpringApplication.run(
            ShopApplication.class,
            "--spring.datasource.url=" + url(),
            "--server.port=0",
            "--logging.level.root=warn",
            "--logging.level.org.hibernate.orm.jdbc=off",
            "--spring.main.banner-mode=off");
    shop = app.getBean(Shop.class);
    products = app.getBean(Products.class);
    http =
        RestClient.create(
            "http://127.0.0.1:" + app.getEnvironment().getProperty("local.server.port"));
  }

  @AfterAll
  void close() {
    app.close();
  }

  @Test
  void thirtyTwoBuyersRacingForTenItemsGetExactlyTen() throws Exception {
    stock("rare", "5.00", 10);
    List<Long> buyers = IntStream.range(0, 32).mapToObj(i -> customer("racer" + i)).toList();

    int served =
        race(32, i -> shop.buy(buyers.get(i), Map.of("rare", 1)), OutOfStockException.class);

    assertThat(served).isEqualTo(10);
    assertThat(left("rare")).isZero();
    assertThat(shop.sales()).contains(new Sales("rare", "rare", 10, new BigDecimal("50.00")));
  }

  @Test
  void ofRacingRegistrationsForOneEmailOneWins() throws Exception {
    assertThat(
            race(
                8,
                i -> shop.register("same@example.com", "No. " + i),
                DataIntegrityViolationException.class))
        .isEqualTo(1);
  }

  @Test
  void anOrderThatCannotBeFilledChangesNothing() {
    stock("a-plenty", "1.00", 5);
    stock("b-scarce", "1.00", 1);
    long buyer = customer("greedy");

    assertThrows(
        OutOfStockException.class,
        () -> shop.buy(buyer, new TreeMap<>(Map.of("a-plenty", 2, "b-scarce", 2))));

    assertThat(left("a-plenty")).isEqualTo(5);
    assertThat(shop.history(buyer, Pageable.ofSize(10))).isEmpty();
  }

  @Test
  void aStaleCopyCannotBeSaved() {
    Product stale = stock("edited", "10.00", 3);
    shop.reprice("edited", stale.getVersion(), new BigDecimal("11.00"));

    assertThrows(ObjectOptimisticLockingFailureException.class, () -> products.save(stale));

    assertThat(products.findById("edited").orElseThrow().getPrice()).isEqualByComparingTo("11");
  }

  @Test
  void historyComesInPages() {
    stock("paged", "2.00", 100);
    long buyer = customer("regular");
    IntStream.rangeClosed(1, 5).forEach(quantity -> shop.buy(buyer, Map.of("paged", quantity)));

    List<Purchase.Receipt> seen = new ArrayList<>();
    for (int number = 0; number < 3; number++) {
      Page<Purchase.Receipt> page = shop.history(buyer, PageRequest.of(number, 2, Sort.by("id")));
      assertThat(page.getTotalElements()).isEqualTo(5);
      seen.addAll(page.getContent());
    }

    assertThat(seen)
        .extracting(Purchase.Receipt::placedAt)
        .isSortedAccordingTo(Comparator.reverseOrder());
    assertThat(seen)
        .extracting(receipt -> receipt.total().intValue())
        .containsExactlyInAnyOrder(2, 4, 6, 8, 10);
  }

  @Test
  void theReportUsesThePriceThatWasPaid() {
    stock("report-tea", "3.00", 50);
    stock("report-pot", "20.00", 50);
    long buyer = customer("reported");
    shop.buy(buyer, Map.of("report-tea", 2, "report-pot", 1));
    shop.reprice("report-tea", 1, new BigDecimal("4.00"));
    shop.buy(buyer, Map.of("report-tea", 1));

    assertThat(shop.sales())
        .filteredOn(sales -> sales.sku().startsWith("report-"))
        .extracting(Sales::sku, Sales::units, sales -> sales.revenue().intValue())
        .containsExactly(tuple("report-pot", 1L, 20), tuple("report-tea", 3L, 10));
  }

  @Test
  void sellsOverHttp() {
    Object id = post("/customers", Map.of("email", "web@example.com", "name", "Web")).get("id");

    assertThat(post("/orders", Map.of("customerId", id, "items", Map.of("mug", 2))).get("total"))
        .isEqualTo(24.0);
    assertThrows(
        HttpClientErrorException.Conflict.class,
        () -> post("/orders", Map.of("customerId", id, "items", Map.of("mug", 99))));
    assertThrows(
        HttpClientErrorException.BadRequest.class,
        () -> post("/orders", Map.of("customerId", id, "items", Map.of("mug", -1))));
    assertThat(get("/products?size=1&sort=price,desc"))
        .contains("Burr grinder")
        .doesNotContain("kettle");
    assertThat(get("/customers/" + id + "/orders")).contains("\"totalElements\":1");
    assertThat(get("/reports/sales")).contains("Stoneware mug");
    assertThat(get("/actuator/health")).contains("\"status\":\"UP\"");
  }

  private String get(String path) {
    return http.get().uri(path).retrieve().body(String.class);
  }

  private Map<?, ?> post(String path, Object body) {
    return http.post().uri(path).body(body).retrieve().body(Map.class);
  }

  private Product stock(String sku, String price, int count) {
    return products.save(new Product(sku, sku, new BigDecimal(price), count));
  }

  private int left(String sku) {
    return products.findById(sku).orElseThrow().getStock();
  }

  private long customer(String name) {
    return shop.register(name + "@example.com", name).getId();
  }

  /** How many of the threads succeed. The others must fail in the given way. */
  private static int race(int threads, IntConsumer work, Class<? extends Exception> loss)
      throws Exception {
    CyclicBarrier start = new CyclicBarrier(threads);
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    try {
      List<Callable<Void>> racers = new ArrayList<>();
      for (int i = 0; i < threads; i++) {
        int racer = i;
        racers.add(
            () -> {
              start.await();
              work.accept(racer);
              return null;
            });
      }
      int winners = 0;
      for (Future<Void> outcome : pool.invokeAll(racers)) {
        try {
          outcome.get();
          winners++;
        } catch (ExecutionException e) {
          assertThat(e.getCause()).isInstanceOf(loss);
        }
      }
      return winners;
    } finally {
      pool.shutdown();
    }
  }
}
