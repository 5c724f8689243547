"""One record for each game, with all that commands need to know of it."""
