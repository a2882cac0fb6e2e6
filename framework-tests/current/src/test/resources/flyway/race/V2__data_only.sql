UPDATE tally SET runs = runs + 10 WHERE name = 'all';
