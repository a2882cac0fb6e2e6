package dev.accordjdbc.shop;

import static java.util.Objects.requireNonNull;

import jakarta.persistence.CollectionTable;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.OrderColumn;
import jakarta.persistence.Version;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** An order with its lines. */
@Entity
public class Purchase {
  @Id @GeneratedValue private @Nullable UUID id;
  @Version private @Nullable Long version;

  @ManyToOne(fetch = FetchType.LAZY, optional = false)
  private Customer customer;

  private Instant placedAt;

  @ElementCollection
  @CollectionTable(name = "purchase_line")
  @OrderColumn(name = "line_number")
  private List<PurchaseLine> lines = new ArrayList<>();

  protected Purchase() {}

  Purchase(Customer customer) {
    this.customer = customer;
    this.placedAt = Instant.now().truncatedTo(ChronoUnit.MILLIS);
  }

  void add(Product product, int quantity) {
    product.take(quantity);
    lines.add(new PurchaseLine(product, quantity, product.getPrice()));
  }

  Receipt receipt() {
    BigDecimal total =
        lines.stream().map(PurchaseLine::amount).reduce(BigDecimal.ZERO, BigDecimal::add);
    return new Receipt(requireNonNull(id), requireNonNull(customer.getId()), placedAt, total);
  }

  /** What the buyer is told. */
  public record Receipt(UUID id, long customerId, Instant placedAt, BigDecimal total) {}
}
