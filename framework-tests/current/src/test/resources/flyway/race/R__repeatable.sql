UPDATE tally SET runs = runs + 1000 WHERE name = 'all';
