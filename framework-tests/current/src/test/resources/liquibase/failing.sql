--liquibase formatted sql

--changeset test:ledger
CREATE TABLE ledger (id INT PRIMARY KEY);

--changeset test:duplicate
INSERT INTO ledger VALUES (1);
INSERT INTO ledger VALUES (1);
