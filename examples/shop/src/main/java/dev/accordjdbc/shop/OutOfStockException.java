package dev.accordjdbc.shop;

/** More was asked for than is left. */
public class OutOfStockException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  OutOfStockException(String sku, int left) {
    super("Only " + left + " of " + sku + " left");
  }
}
