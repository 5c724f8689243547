"""Solve Pig for one player, who wants to reach the goal in as few turns as possible."""

import numpy as np

from dicegames.analysis.arrays import Array
from dicegames.analysis.pig.solver import MAX_PASSES, TOLERANCE, Solution
from dicegames.analysis.pig.turns import best_turns, throw_odds
from dicegames.engine.rules import Rules

SWEEP_TOLERANCE = 100 * TOLERANCE  # a sweep adds up the rounding errors of all its scores


class Solitaire(Solution):
    """Perfect play alone. `turns[score]` is the mean number of turns that it takes to finish.

    A turn counts as one, and leaves some score, from which the rest are counted:

        turns[goal]  = 0
        turns[score] = 1 + the mean of turns[score after the best turn]

    Scores are solved from the goal down, since banking only leads to higher ones.
    """

    def __init__(self, rules: Rules, goal: int) -> None:
        super().__init__(rules, goal)
        self.turns = np.zeros(goal + 1)
        if rules.wipes:
            self._solve_with_wipes()
        else:
            self._sweep(guess=0)  # without wipes, the guess makes no difference

    def end_worths(self, totals: Array) -> Array:
        """Return minus the turns still to come after each total score, since fewer is better.

        It is indexed [total, opponent], where the only opponent's score is 0.
        """
        return np.asarray(-self.turns[np.minimum(totals, self.goal), None])

    def _solve_with_wipes(self) -> None:
        """Solve every score, under rules where a pig-out can wipe the score to 0.

        Every score then depends on `turns[0]`, which is solved last. So guess it, and use the
        secant method to find the guess that a sweep gives back unchanged:

            next step = step * error / (previous error - error)
        """
        guess = 0.0
        error = self._sweep(guess)
        step = error
        for _ in range(MAX_PASSES):
            guess += step
            previous_error = error
            error = self._sweep(guess)
            if abs(error) < SWEEP_TOLERANCE * guess:
                return
            step *= error / (previous_error - error)

    def _sweep(self, guess: float) -> float:
        """Solve every score from a guess at `turns[0]`. Return the value found minus the guess."""
        self.turns[0] = guess
        for score in reversed(range(self.goal)):
            self._solve_score(score)
        return float(self.turns[0] - guess)

    def _solve_score(self, score: int) -> None:
        """Find `turns[score]`, once all the higher scores are solved.

        `turns[score]` is on both sides of its equation, as a pig-out can leave the score unchanged.
        The best turn must save exactly the one turn that it takes, so Newton's method drives this
        error to 0:

            saved = turns[score] - the mean of turns[score after the best turn]
            error = 1 - saved

        Adding 1 to `turns[score]` lowers the error by the chance that the turn changes the score.
        So each step adds the error divided by that chance.
        """
        odds = throw_odds(self.rules)
        totals = np.arange(score, self.goal + odds.most)
        # The share of pig-outs that leave the score as it was. At 0, even a wipe does.
        share_kept = 1 - odds.wipe / odds.pig_out if score > 0 else 1
        self.turns[score] = self.turns[score + 1]  # a close first guess
        for _ in range(MAX_PASSES):
            pig_out = self.pig_out_worths(score)
            # The best turn is better than a sure pig-out by `gain`, and banks with chance `banks`.
            gain, banks = best_turns(self.end_worths(totals) - pig_out, self.rules)
            saved = (gain + pig_out + self.turns[score]).item()
            error = 1 - saved
            chance_of_change = 1 - (1 - banks.item()) * share_kept
            self.turns[score] += error / chance_of_change
            if abs(error) < TOLERANCE * self.turns[score]:
                return
        raise AssertionError("Newton's method didn't settle")
