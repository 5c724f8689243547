"""Perfect Pig for one."""

import numpy as np

from dicegames.analysis.arrays import Array
from dicegames.analysis.pig.solver import MAX_PASSES, SETTLED, Solution
from dicegames.analysis.pig.turns import (
    best_turns,
    odds_of,
)
from dicegames.engine.rules import Rules


class Solitaire(Solution):
    """One player. `turns[score]` is the fewest turns that can be expected to finish."""

    def __init__(self, rules: Rules, goal: int) -> None:
        super().__init__(rules, goal)
        self.turns = np.zeros(goal + 1)
        # A wipe leads back to 0, whose worth is found last. The secant method closes that circle.
        guess, miss = 0.0, self._sweep(0)
        step = miss
        for _ in range(MAX_PASSES * rules.wipes):
            guess, last_miss = guess + step, miss
            if abs(miss := self._sweep(guess)) < 100 * SETTLED * guess:
                break
            step *= miss / (last_miss - miss)

    def _sweep(self, from_zero: float) -> float:
        """Settle every score, for a guess at the turns from 0. Give how far out that was."""
        self.turns[0] = from_zero
        for score in reversed(range(self.goal)):
            self._settle(score)
        return float(self.turns[0] - from_zero)

    def _settle(self, score: int) -> None:
        """Newton's method: at the right value, the best turn saves exactly the turn it costs."""
        odds, totals = odds_of(self.rules), np.arange(score, self.goal + odds_of(self.rules).most)
        stays = 1 - odds.wipe / odds.pig_out * bool(score)  # the share of pig-outs
        self.turns[score] = self.turns[score + 1]
        for _ in range(MAX_PASSES):
            pig_out = self.pig_out_worths(score)
            gain, banks = best_turns(self.worths(totals) - pig_out, self.rules)
            short = 1 - (gain + pig_out + self.turns[score]).item()
            self.turns[score] += short / (1 - (1 - banks.item()) * stays)
            if abs(short) < SETTLED * self.turns[score]:
                return
        raise AssertionError("Newton's method didn't settle")

    def worths(self, totals: Array) -> Array:
        return np.asarray(-self.turns[np.minimum(totals, self.goal), None])
