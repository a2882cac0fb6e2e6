--liquibase formatted sql

--changeset test:tally
CREATE TABLE tally (name VARCHAR(20) PRIMARY KEY, runs INT NOT NULL);
INSERT INTO tally VALUES ('all', 1);

--changeset test:more
UPDATE tally SET runs = runs + 10 WHERE name = 'all';
