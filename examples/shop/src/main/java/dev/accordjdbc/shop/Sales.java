package dev.accordjdbc.shop;

import java.math.BigDecimal;

/** One line of the sales report. */
public record Sales(String sku, String name, long units, BigDecimal revenue) {}
