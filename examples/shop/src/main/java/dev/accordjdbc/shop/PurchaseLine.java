package dev.accordjdbc.shop;

import jakarta.persistence.Embeddable;
import jakarta.persistence.FetchType;
import jakarta.persistence.ManyToOne;
import java.math.BigDecimal;

/** A quantity of one product, at the price of the day. */
@Embeddable
public record PurchaseLine(
    @ManyToOne(fetch = FetchType.LAZY) Product product, int quantity, BigDecimal price) {
  BigDecimal amount() {
    return price.multiply(BigDecimal.valueOf(quantity));
  }
}
