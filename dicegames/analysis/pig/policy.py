"""A strategy's every choice: `policy[turn_score, score, opponent]` is true to roll."""

import numpy as np

from dicegames.analysis.arrays import Array
from dicegames.analysis.pig.grid import best_duels
from dicegames.analysis.pig.solutions import duels, solitaire
from dicegames.analysis.pig.solver import Duel
from dicegames.analysis.pig.turns import odds_of, top_of
from dicegames.analysis.progress import tracked
from dicegames.engine.position import Position
from dicegames.engine.rules import Rules
from dicegames.engine.strategies import SimpleStrategy, Strategy
from dicegames.usercode.strategies import OwnStrategy, Positions

ASKED_AGAIN = 200  # positions of each kind


def policy_of(strategy: Strategy, goal: int, rules: Rules, alone: bool) -> Array:
    """Alone there is one opponent's score, 0. Only `optimal` may differ by seat."""
    shape = goal, 1 if alone else goal
    if isinstance(strategy, SimpleStrategy | OwnStrategy):
        scores, opponents = np.indices(shape).reshape(2, -1)
        return asked_policy(strategy, scores, opponents, goal, rules).reshape(-1, *shape)
    if alone:
        return solitaire(rules, goal).policy()
    opener, closer = duels(rules, goal)
    return np.array([opener.policy(), closer.policy()]) if rules.equal_turns else opener.policy()


def best_reply(rival: Strategy, goal: int, rules: Rules, last: bool) -> Duel:
    return best_duels(rules, goal, policy_of(rival, goal, rules, alone=False), int(last))[last]


def asked_policy(
    strategy: SimpleStrategy | OwnStrategy, scores: Array, opponents: Array, goal: int, rules: Rules
) -> Array:
    """By turn score, for the turns that start at these scores, which are in rising order."""
    least, most, scoring, _, _ = odds_of(rules)
    throws = least + scoring.nonzero()[0]
    policy, asked = (np.zeros((top_of(rules, goal) + most, len(scores)), bool) for _ in range(2))
    policy[0] = True
    for turn_score in tracked(f"Asking {strategy.name}", range(least, goal)):
        # Ask only at turn scores that the strategy can reach: it needn't cope with others.
        short_of_goal = scores.searchsorted(goal - turn_score)
        earlier = policy[turn_score - throws[throws <= turn_score], :short_of_goal]
        if len(turns := np.flatnonzero(earlier.any(axis=0))):
            position = scores[turns], opponents[turns], np.full(len(turns), turn_score)
            policy[turn_score, turns] = rolls_of(strategy, goal, *position)
            if isinstance(strategy, OwnStrategy):
                asked[turn_score, turns] = True
    if isinstance(strategy, OwnStrategy):
        # Where holding begins is where a threshold that moves would show.
        first_holds = asked & ~policy & np.roll(policy, 1, axis=0)
        last_rolls = asked & policy & ~np.roll(policy, -1, axis=0)
        turn_scores, turns = np.hstack(list(map(sample, (first_holds, last_rolls, asked))))
        again = Positions(
            scores[turns].tolist(), opponents[turns].tolist(), turn_scores.tolist(), goal
        )
        strategy.check_steady(again, policy[turn_scores, turns].tobytes())
    return policy


def sample(cells: Array) -> Array:
    found = np.flatnonzero(cells)
    return np.array(np.divmod(found[:: len(found) // ASKED_AGAIN + 1], cells.shape[1]))


def rolls_of(strategy: SimpleStrategy | OwnStrategy, goal: int, *position: Array) -> Array:
    """Its choices at many scores, opponents and turn scores, all short of the goal."""
    if isinstance(strategy, SimpleStrategy):
        return np.asarray(np.logical_not(strategy.holds(Position._make((*position, goal)))))
    scores, opponents, turn_scores = (field.tolist() for field in position)
    return np.frombuffer(strategy.rolls(Positions(scores, opponents, turn_scores, goal)), bool)
