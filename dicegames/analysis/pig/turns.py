"""The odds within one turn of Pig, under any rules.

In the equations, t is a turn score and p(k) is the chance that one throw scores k points. The
"worth" of an outcome is how good it is for the player, such as their chance to win. To "bank" is
to hold, and so add the turn score to the score.

Most arrays have the turn score as their first axis. Any further axes list separate turns, which
are all worked out at once.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from dicegames.analysis.arrays import Array
from dicegames.engine.rules import Rules

# Under "equal turns", the round is played out after someone banks the goal. So the seat that opens
# a round may roll on past the goal, to be harder to catch, but never gains by going this far past.
MOST_PAST_GOAL = 100


class ThrowOdds(NamedTuple):
    """The odds of one throw of the dice."""

    least: int  # the fewest points of a throw that scores
    most: int  # the most points
    scoring: Array  # p(k), for each k from `least` to `most`
    pig_out: float  # the chance of scoring nothing, with or without a wipe
    wipe: float  # the chance of a pig-out that takes the banked score too


@cache
def throw_odds(rules: Rules) -> ThrowOdds:
    """Return the odds of one throw, by counting all the equally likely throws."""
    points = np.array([throw.points for throw in rules.throws.values()])
    wipes = np.array([throw.wipes for throw in rules.throws.values()])
    chances = np.bincount(points) / len(points)
    least = int(points[points > 0].min())
    return ThrowOdds(
        least=least,
        most=int(points.max()),
        scoring=chances[least:],
        pig_out=float(chances[0]),
        wipe=float(wipes.mean()),
    )


def stopping_total(rules: Rules, goal: int) -> int:
    """Return the score plus turn score from which every strategy holds."""
    return goal + MOST_PAST_GOAL if rules.equal_turns else goal


def roll_worths(hold: Array, rules: Rules) -> Array:
    """Return the worth of rolling at each turn score, with the best choices afterwards.

    `hold` is the worth of holding, on a scale where a pig-out is worth 0. From the highest turn
    score down:

        roll[t] = sum over k of p(k) * best[t + k]
        best[t] = max(roll[t], hold[t])

    Both arrays are indexed [turn score, turn]. `hold` has as many more rows than the result as the
    best throw has points. In those last rows the player must hold.
    """
    odds = throw_odds(rules)
    chances = odds.scoring.astype(hold.dtype)
    best = hold.copy()
    roll = np.empty_like(hold[odds.most :])
    for turn_score in reversed(range(len(roll))):
        # These are views of one row each. Writing to them with `out` saves making new arrays.
        roll_here = roll[turn_score]
        best_here = best[turn_score]
        chances.dot(best[turn_score + odds.least : turn_score + odds.most + 1], out=roll_here)
        np.maximum(roll_here, best_here, out=best_here)
    return roll


def best_turns(hold: Array, rules: Rules) -> tuple[Array, Array]:
    """Return the worth of each turn when it is played best, and its chance of banking.

    `hold` is the worth of holding, indexed [turn score, turn], where a pig-out is worth 0. Both
    results are indexed [turn].

    One pass finds both, by using a complex number as a pair. Each hold gets an imaginary part of
    1. NumPy compares complex numbers by their real part first, so the best choices stay the same,
    and the imaginary parts add up to the chance that those choices end in a hold.
    """
    first_roll = roll_worths(hold + 1j, rules)[0]
    return first_roll.real, first_roll.imag


def reach_chances(rolls: Array, rules: Rules) -> Array:
    """Return the chance that a turn comes to each turn score.

    `rolls` is true where the player rolls. It and the result are indexed [turn score, ...]. From
    the lowest turn score up:

        reach[0] = 1
        reach[t] = sum over k of p(k) * reach[t - k] * rolls[t - k]
    """
    odds = throw_odds(rules)
    chances = odds.scoring[::-1].copy()  # the best throw first, as it comes from furthest back
    flat_rolls = rolls.reshape(len(rolls), -1).astype(float)  # [turn score, turn]
    reach = np.zeros(flat_rolls.shape)
    # Row `padding + t` is reach[t] * rolls[t]. The rows before stand for turn scores below 0.
    padding = odds.most
    rolled_on = np.zeros((padding + len(reach), reach.shape[1]))
    reach[0] = 1
    rolled_on[padding] = 1  # every turn starts with a roll
    for turn_score in range(odds.least, len(reach)):
        reach_here = reach[turn_score]
        # With the padding, these are the turn scores from which one throw can land here.
        chances.dot(rolled_on[turn_score : turn_score + len(chances)], out=reach_here)
        np.multiply(reach_here, flat_rolls[turn_score], out=rolled_on[padding + turn_score])
    return reach.reshape(rolls.shape)


def bank_chances(rolls: Array, rules: Rules) -> Array:
    """Return the chance that a turn banks each turn score, by coming to it and holding there.

    `rolls` is true where the player rolls. It and the result are indexed [turn score, ...]. What
    a turn's chances leave short of 1 is its chance of a pig-out.
    """
    return np.asarray(reach_chances(rolls, rules) * ~rolls)


def wipe_chances(banks: Array, rules: Rules) -> Array:
    """Return the chance that each turn wipes the score, given the turns' `bank_chances`.

    A turn that doesn't bank pigs out, and a fixed share of all pig-outs are wipes.
    """
    odds = throw_odds(rules)
    pig_outs = 1 - banks.sum(axis=0)
    return np.asarray(pig_outs * odds.wipe / odds.pig_out)


def banked_scores(scores: Array, goal: int, rules: Rules) -> Array:
    """Return the score after holding, indexed [turn score, place in `scores`].

    There is a row for every turn score up to one throw past the goal. Every win counts as `goal`.
    """
    turn_scores = np.arange(goal - scores.min() + throw_odds(rules).most)
    return np.asarray(np.minimum(turn_scores[:, None] + scores, goal))


def chase_chances(rules: Rules, greatest_need: int) -> Array:
    """Return the chance that a player who keeps rolling gains the points that they need.

    It is indexed [points needed], from 0 to `greatest_need` or further.
    """
    # Rounding up to a power of two lets a few cached tables serve every call.
    return _chase_table(rules, 2 ** greatest_need.bit_length())


@cache
def _chase_table(rules: Rules, greatest_need: int) -> Array:
    """Work out `chase_chances`, for each need n from 0 to `greatest_need`.

    A need of 0 or less is met already, so its chance is 1. From there up:

        chase[n] = sum over k of p(k) * chase[n - k]
    """
    odds = throw_odds(rules)
    padding = odds.most  # entry `padding + n` is chase[n], since a throw can leave n below 0
    chase = np.ones(padding + greatest_need + 1)
    for index in range(padding + 1, len(chase)):
        chase[index] = odds.scoring[::-1] @ chase[index - odds.most : index - odds.least + 1]
    return chase[padding:]


def goal_worths(totals: Array, opponents: Array, rules: Rules, last: bool) -> Array:
    """Return the chance to win on banking totals that reach the goal, against these scores.

    It is 1, unless turns are equal and the player isn't `last` in the round. Then the opponent has
    one more turn, in which to pass the total. The two arrays are broadcast together.
    """
    needs = np.maximum(totals + 1 - opponents, 0)
    if last or not rules.equal_turns:
        return np.ones(needs.shape)
    chase = chase_chances(rules, int(needs.max(initial=1)))
    return np.asarray(1 - chase[needs])
