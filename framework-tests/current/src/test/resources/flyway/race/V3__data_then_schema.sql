UPDATE tally SET runs = runs + 100 WHERE name = 'all';
ALTER TABLE tally ADD COLUMN note VARCHAR(20);
