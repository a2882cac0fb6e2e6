package dev.accordjdbc.shop;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.springframework.dao.ConcurrencyFailureException;
import org.springframework.data.domain.Page;
import org.springframework.data.domain.Pageable;
import org.springframework.orm.ObjectOptimisticLockingFailureException;
import org.springframework.resilience.annotation.Retryable;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** What the shop can do. Each method is one transaction. */
@Service
public class Shop {
  private final Customers customers;
  private final Products products;
  private final Purchases purchases;

  Shop(Customers customers, Products products, Purchases purchases) {
    this.customers = customers;
    this.products = products;
    this.purchases = purchases;
  }

  @Transactional
  public Customer register(String email, String name) {
    return customers.save(new Customer(email, name));
  }

  /** Lowers the stock of every product and records the order, or does none of it. */
  @Retryable(
      includes = ConcurrencyFailureException.class,
      maxRetries = 30,
      delay = 10,
      jitter = 10,
      multiplier = 1.5,
      maxDelay = 300)
  @Transactional
  public Purchase.Receipt buy(long customerId, Map<String, Integer> quantities) {
    Purchase purchase = new Purchase(customers.findById(customerId).orElseThrow());
    quantities.forEach(
        (sku, quantity) -> purchase.add(products.findById(sku).orElseThrow(), quantity));
    return purchases.save(purchase).receipt();
  }

  /** Not retried: whoever edits must first see what changed since the version that they read. */
  @Transactional
  public Product reprice(String sku, long versionSeen, BigDecimal price) {
    Product product = products.findById(sku).orElseThrow();
    if (!Objects.equals(product.getVersion(), versionSeen)) {
      throw new ObjectOptimisticLockingFailureException(Product.class, sku);
    }
    product.setPrice(price);
    return product;
  }

  @Transactional(readOnly = true)
  public Page<Product> catalogue(Pageable page) {
    return products.findAll(page);
  }

  @Transactional(readOnly = true)
  public Page<Purchase.Receipt> history(long customerId, Pageable page) {
    return purchases.findByCustomerIdOrderByPlacedAtDesc(customerId, page).map(Purchase::receipt);
  }

  @Transactional(readOnly = true)
  public List<Sales> sales() {
    return purchases.salesByProduct();
  }
}
