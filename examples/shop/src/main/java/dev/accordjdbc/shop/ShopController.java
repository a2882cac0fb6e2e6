package dev.accordjdbc.shop;

import jakarta.validation.Valid;
import jakarta.validation.constraints.Email;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotEmpty;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Positive;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import org.springframework.dao.ConcurrencyFailureException;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.data.domain.Pageable;
import org.springframework.data.web.PageableDefault;
import org.springframework.data.web.PagedModel;
import org.springframework.http.HttpStatus;
import org.springframework.http.ProblemDetail;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** The shop over HTTP. */
@RestController
public class ShopController {
  /** A new customer. */
  public record Registration(@NotBlank @Email String email, @NotBlank String name) {}

  /** Quantities by SKU. */
  public record Basket(long customerId, @NotEmpty Map<String, @NotNull @Positive Integer> items) {}

  /** A new price, with the version of the product that it was decided on. */
  public record PriceChange(long version, @NotNull @Positive BigDecimal price) {}

  private final Shop shop;

  ShopController(Shop shop) {
    this.shop = shop;
  }

  @PostMapping("/customers")
  @ResponseStatus(HttpStatus.CREATED)
  Customer register(@Valid @RequestBody Registration registration) {
    return shop.register(registration.email(), registration.name());
  }

  @GetMapping("/customers/{id}/orders")
  PagedModel<Purchase.Receipt> history(@PathVariable long id, Pageable page) {
    return new PagedModel<>(shop.history(id, page));
  }

  @GetMapping("/products")
  PagedModel<Product> catalogue(@PageableDefault(sort = "sku") Pageable page) {
    return new PagedModel<>(shop.catalogue(page));
  }

  @PutMapping("/products/{sku}/price")
  Product reprice(@PathVariable String sku, @Valid @RequestBody PriceChange change) {
    return shop.reprice(sku, change.version(), change.price());
  }

  @PostMapping("/orders")
  @ResponseStatus(HttpStatus.CREATED)
  Purchase.Receipt buy(@Valid @RequestBody Basket basket) {
    return shop.buy(basket.customerId(), basket.items());
  }

  @GetMapping("/reports/sales")
  List<Sales> sales() {
    return shop.sales();
  }

  @ExceptionHandler
  ProblemDetail outOfStock(OutOfStockException e) {
    return ProblemDetail.forStatusAndDetail(HttpStatus.CONFLICT, e.getMessage());
  }

  @ExceptionHandler(ConcurrencyFailureException.class)
  ProblemDetail changedMeanwhile() {
    return ProblemDetail.forStatusAndDetail(HttpStatus.CONFLICT, "Someone else changed it first");
  }

  @ExceptionHandler(DataIntegrityViolationException.class)
  ProblemDetail constraintBroken() {
    return ProblemDetail.forStatusAndDetail(
        HttpStatus.CONFLICT, "A value is already taken or does not fit");
  }

  @ExceptionHandler(NoSuchElementException.class)
  ProblemDetail notFound() {
    return ProblemDetail.forStatusAndDetail(HttpStatus.NOT_FOUND, "No such customer or product");
  }
}
