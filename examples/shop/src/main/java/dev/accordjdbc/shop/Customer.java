package dev.accordjdbc.shop;

import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.Version;
import org.jspecify.annotations.Nullable;

/** Someone who buys. No two share an email address. */
@Entity
public class Customer {
  @Id @GeneratedValue private @Nullable Long id;
  @Version private long version;
  private String email;
  private String name;

  protected Customer() {}

  Customer(String email, String name) {
    this.email = email;
    this.name = name;
  }

  public @Nullable Long getId() {
    return id;
  }

  public String getEmail() {
    return email;
  }

  public String getName() {
    return name;
  }
}
