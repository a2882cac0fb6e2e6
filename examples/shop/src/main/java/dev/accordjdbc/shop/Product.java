package dev.accordjdbc.shop;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Version;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Something for sale, and how many are left. */
@Entity
public class Product {
  @Id private String sku;
  @Version private @Nullable Long version;
  private String name;
  private BigDecimal price;
  private int stock;

  protected Product() {}

  Product(String sku, String name, BigDecimal price, int stock) {
    this.sku = sku;
    this.name = name;
    this.price = price;
    this.stock = stock;
  }

  void take(int quantity) {
    if (quantity > stock) {
      throw new OutOfStockException(sku, stock);
    }
    stock -= quantity;
  }

  void setPrice(BigDecimal price) {
    this.price = price;
  }

  public String getSku() {
    return sku;
  }

  public @Nullable Long getVersion() {
    return version;
  }

  public String getName() {
    return name;
  }

  public BigDecimal getPrice() {
    return price;
  }

  public int getStock() {
    return stock;
  }
}
