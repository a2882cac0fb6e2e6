package dev.accordjdbc.shop;

import java.util.List;
import java.util.UUID;
import org.springframework.data.domain.Page;
import org.springframework.data.domain.Pageable;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.Query;

interface Purchases extends JpaRepository<Purchase, UUID> {
  Page<Purchase> findByCustomerIdOrderByPlacedAtDesc(long customerId, Pageable page);

  @Query(
      """
      select p.sku, p.name, sum(l.quantity), sum(l.price * l.quantity)
      from Purchase o join o.lines l join l.product p
      group by p.sku, p.name
      order by sum(l.price * l.quantity) desc, p.sku""")
  List<Sales> salesByProduct();
}
