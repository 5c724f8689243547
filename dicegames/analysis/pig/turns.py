"""One turn's odds, under any rules. The first axis of every array is the turn score."""

from functools import cache
from typing import NamedTuple

import numpy as np

from dicegames.analysis.arrays import Array
from dicegames.engine.rules import Rules

BEYOND = 100  # past the goal; under equal turns the opener never gains by rolling so far


class Odds(NamedTuple):
    """Of one throw."""

    least: int  # points, if it scores
    most: int
    scoring: Array  # the chance of each number of points from `least` to `most`
    pig_out: float  # with or without a wipe
    wipe: float


@cache
def odds_of(rules: Rules) -> Odds:
    points, wipes = np.array(list(rules.throws.values())).T
    chances, least = np.bincount(points) / len(points), int(points[points > 0].min())
    return Odds(least, int(points.max()), chances[least:], float(chances[0]), float(wipes.mean()))


def top_of(rules: Rules, goal: int) -> int:
    """The score and turn score together at which no strategy rolls on."""
    return goal + BEYOND * rules.equal_turns


def roll_worths(hold: Array, rules: Rules) -> Array:
    """The worth of rolling at each turn score, given that of holding (a best throw's rows longer).

    Columns are separate turns, and a pig-out is worth 0.
    """
    least, most, scoring, _, _ = odds_of(rules)
    best, chances = hold.copy(), scoring.astype(hold.dtype)
    roll = np.empty_like(hold[most:])
    for turn_score in reversed(range(len(roll))):
        rolled, chosen = roll[turn_score], best[turn_score]
        chances.dot(best[turn_score + least : turn_score + most + 1], out=rolled)
        np.maximum(rolled, chosen, out=chosen)
    return roll


def best_turns(hold: Array, rules: Rules) -> tuple[Array, Array]:
    """Each best turn's worth, and its chance of banking.

    NumPy orders complex numbers by their real part, so an imaginary 1 on every hold is carried
    through the same choices, and comes out as the chance of reaching one.
    """
    opening = roll_worths(hold + 1j, rules)[0]
    return opening.real, opening.imag


def reach_chances(rolls: Array, rules: Rules) -> Array:
    """The chance that a turn comes to each turn score, given where it rolls."""
    least, most, scoring, _, _ = odds_of(rules)
    flat, chances = rolls.reshape(len(rolls), -1).astype(float), scoring[::-1].copy()
    reach = np.zeros(flat.shape)
    rolled_on = np.zeros((len(flat) + most, flat.shape[1]))  # starts with turn scores below 0
    reach[0] = rolled_on[most] = 1
    for turn_score in range(least, len(flat)):
        reached = reach[turn_score]
        chances.dot(rolled_on[turn_score : turn_score + len(chances)], out=reached)
        np.multiply(reached, flat[turn_score], out=rolled_on[turn_score + most])
    return reach.reshape(rolls.shape)


def bank_chances(rolls: Array, rules: Rules) -> Array:
    """The chance that a turn banks each turn score. What is left over is a pig-out."""
    return np.asarray(reach_chances(rolls, rules) * ~rolls)


def wipe_chances(banks: Array, rules: Rules) -> Array:
    """A fixed share of all pig-outs wipe the score."""
    return np.asarray((1 - banks.sum(axis=0)) * odds_of(rules).wipe / odds_of(rules).pig_out)


@cache
def chase_chances(rules: Rules, longest: int) -> Array:
    """The chance that one turn makes at least each number of points."""
    least, most, scoring, _, _ = odds_of(rules)
    chances = np.ones(longest + most + 1)  # from a need of `-most`
    for need in range(most + 1, len(chances)):
        chances[need] = scoring[::-1] @ chances[need - most : need - least + 1]
    return chances[most:]


def goal_worths(totals: Array, opponents: Array, rules: Rules, last: bool) -> Array:
    """The chance to win on banking these totals, which reach the goal."""
    needs = np.maximum(totals + 1 - opponents, 0)
    if last or not rules.equal_turns:
        return np.ones(needs.shape)
    return np.asarray(1 - chase_chances(rules, 2 ** int(needs.max(initial=1)).bit_length())[needs])
