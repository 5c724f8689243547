"""Finding the dice, scores and questions in output of any wording."""
