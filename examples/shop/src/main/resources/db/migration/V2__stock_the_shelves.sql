INSERT INTO product (sku, name, price, stock) VALUES
  ('grinder', 'Burr grinder', 89.00, 10),
  ('kettle', 'Gooseneck kettle', 45.50, 25),
  ('mug', 'Stoneware mug', 12.00, 100),
  ('scale', 'Brewing scale', 29.90, 40);
