CREATE SEQUENCE customer_seq START WITH 1 INCREMENT BY 50;

CREATE TABLE customer (
  id      BIGINT PRIMARY KEY,
  version BIGINT NOT NULL,
  email   VARCHAR(255) NOT NULL UNIQUE,
  name    VARCHAR(255) NOT NULL
);

CREATE TABLE product (
  sku     VARCHAR(40) PRIMARY KEY,
  version BIGINT DEFAULT 0 NOT NULL,
  name    VARCHAR(255) NOT NULL,
  price   NUMERIC(12, 2) NOT NULL,
  stock   INTEGER NOT NULL CHECK (stock >= 0)
);

CREATE TABLE purchase (
  id          UUID PRIMARY KEY,
  version     BIGINT NOT NULL,
  customer_id BIGINT NOT NULL REFERENCES customer (id),
  placed_at   TIMESTAMP(3) WITH TIME ZONE NOT NULL
);

CREATE INDEX purchase_by_customer ON purchase (customer_id);

-- The first key column is the partition key, so the lines of an order are stored together.
CREATE TABLE purchase_line (
  purchase_id UUID NOT NULL REFERENCES purchase (id),
  line_number INTEGER NOT NULL,
  product_sku VARCHAR(40) NOT NULL REFERENCES product (sku),
  quantity    INTEGER NOT NULL,
  price       NUMERIC(12, 2) NOT NULL,
  PRIMARY KEY (purchase_id, line_number)
);
