"""A strategy's every choice: `policy[turn_score, score, opponent]` is true to roll."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from dicegames.analysis.arrays import Array
from dicegames.analysis.pig.grid import best_duels
from dicegames.analysis.pig.solutions import duels, solitaire
from dicegames.analysis.pig.solver import Duel
from dicegames.analysis.pig.turns import odds_of, top_of
from dicegames.engine.position import Position
from dicegames.engine.rules import CLASSIC, Rules
from dicegames.engine.strategies import SimpleStrategy, Strategy
from dicegames.tasks.progress import with_progress
from dicegames.usercode.answers import Positions
from dicegames.usercode.sample_games import PigQuestion
from dicegames.usercode.steady import Tabulated, steady_table
from dicegames.usercode.strategies import OwnStrategy, PigCandidate

ASKED_AGAIN = 200  # positions of each kind
SCORES_SAMPLED = 8  # where the goal is too high for a whole policy


def policy_of(strategy: Strategy, goal: int, rules: Rules, alone: bool) -> Array:
    """Return a strategy's policy. Alone there is one opponent's score, 0.

    Where the two seats of equal turns play differently, a first axis tells the opener from the
    closer. A user's strategy must prove steady.
    """
    if isinstance(strategy, OwnStrategy):
        candidate = PigCandidate(strategy, rules, goal, alone)
        return steady_table(candidate, partial(tabulate, candidate))
    if isinstance(strategy, SimpleStrategy):
        scores, opponents = every_start(goal, alone)
        policy, _ = asked_policy(strategy, scores, opponents, goal, rules, last=True)
        return policy.reshape(len(policy), goal, -1)
    if alone:
        return solitaire(rules, goal).policy()
    opener, closer = duels(rules, goal)
    return np.array([opener.policy(), closer.policy()]) if rules.equal_turns else opener.policy()


def best_reply(rival: Strategy, goal: int, rules: Rules, last: bool) -> Duel:
    return best_duels(rules, goal, policy_of(rival, goal, rules, alone=False), int(last))[last]


def check_steady(strategy: OwnStrategy, goal: int, rules: Rules, alone: bool) -> None:
    """Refuse a strategy that uses chance or memory, at a goal too high for a policy."""
    candidate = PigCandidate(strategy, rules, goal, alone)
    steady_table(candidate, partial(tabulate_on_demand, candidate))


def tabulate(candidate: PigCandidate) -> Tabulated[Array, PigQuestion, bool]:
    """Ask a user's strategy for its whole policy."""
    goal = candidate.goal
    flat, to_ask_again = ask_each_seat(candidate, *every_start(goal, candidate.alone))
    policies = [policy.reshape(len(policy), goal, -1) for policy in flat]
    opener, closer = policies[0], policies[-1]

    def look_up(questions: Sequence[PigQuestion]) -> list[bool]:
        return [
            (closer if last else opener).item(turn_score, score, opponent)
            for score, opponent, turn_score, last in questions
        ]

    policy = opener if np.array_equal(opener, closer) else np.array([opener, closer])
    return Tabulated(policy, look_up, to_ask_again)


def tabulate_on_demand(candidate: PigCandidate) -> Tabulated[None, PigQuestion, bool]:
    """Stand in for a policy: what is looked up is asked then, in the order that a policy asks."""
    scores = np.arange(SCORES_SAMPLED) * candidate.goal // SCORES_SAMPLED
    opponents = np.zeros_like(scores) if candidate.alone else scores
    _, to_ask_again = ask_each_seat(candidate, scores, opponents)

    def look_up(questions: Sequence[PigQuestion]) -> list[bool]:
        by_turn_score = sorted(set(questions), key=lambda question: (question[2], question))
        rolls = dict(zip(by_turn_score, candidate.answers(by_turn_score), strict=True))
        return [rolls[question] for question in questions]

    return Tabulated(None, look_up, to_ask_again)


def every_start(goal: int, alone: bool) -> tuple[Array, Array]:
    """Return the scores and the opponent's scores that a turn can start from, in rising order."""
    scores, opponents = np.indices((goal, 1 if alone else goal)).reshape(2, -1)
    return scores, opponents


def ask_each_seat(
    candidate: PigCandidate, scores: Array, opponents: Array
) -> tuple[list[Array], list[PigQuestion]]:
    """Return the `asked_policy` of each seat that may differ, and some questions to ask again."""
    strategy, rules, goal, alone = candidate
    policies, to_ask_again = [], []
    for last in (False, True) if rules.equal_turns and not alone else (True,):
        policy, asked = asked_policy(strategy, scores, opponents, goal, rules, last)
        policies.append(policy)
        for turn_score, turn in worth_asking_again(policy, asked):
            to_ask_again.append((scores.item(turn), opponents.item(turn), turn_score, last))
    return policies, to_ask_again


def asked_policy(
    strategy: SimpleStrategy | OwnStrategy,
    scores: Array,
    opponents: Array,
    goal: int,
    rules: Rules,
    last: bool,
) -> tuple[Array, Array]:
    """Return where a strategy rolls, and where it was asked, by turn score and turn.

    The turns start at the given scores, which are in rising order.
    """
    least, most, scoring, _, _ = odds_of(rules)
    throws = least + scoring.nonzero()[0]
    policy, asked = (np.zeros((top_of(rules, goal) + most, len(scores)), bool) for _ in range(2))
    policy[0] = True
    for turn_score in with_progress(f"Asking {strategy.name}", range(least, goal)):
        # Ask only at turn scores that the strategy can reach: it needn't cope with others.
        short_of_goal = scores.searchsorted(goal - turn_score)
        earlier = policy[turn_score - throws[throws <= turn_score], :short_of_goal]
        turns = np.flatnonzero(earlier.any(axis=0))
        if len(turns):
            position = scores[turns], opponents[turns], np.full(len(turns), turn_score)
            if isinstance(strategy, SimpleStrategy):
                policy[turn_score, turns] = simple_rolls(strategy, goal, *position)
            else:
                lasts = np.full(len(turns), last)
                policy[turn_score, turns] = own_rolls(strategy, goal, rules, *position, lasts)
            asked[turn_score, turns] = True
    return policy, asked


def worth_asking_again(policy: Array, asked: Array) -> list[tuple[int, int]]:
    """Return a sample of the turn scores and turns that were asked.

    It favours the places where holding begins, since a threshold that moves would show there.
    """
    first_holds = asked & ~policy & np.roll(policy, 1, axis=0)
    last_rolls = asked & policy & ~np.roll(policy, -1, axis=0)
    return [*sample(first_holds), *sample(last_rolls), *sample(asked)]


def sample(cells: Array) -> list[tuple[int, int]]:
    """Return the rows and columns of some of the true cells, evenly spread."""
    found = np.flatnonzero(cells)
    step = len(found) // ASKED_AGAIN + 1
    return [divmod(cell, cells.shape[1]) for cell in found[::step].tolist()]


def simple_rolls(strategy: SimpleStrategy, goal: int, *position: Array) -> Array:
    """Return where it rolls, given arrays of scores, opponents and turn scores."""
    return np.asarray(
        np.logical_not(strategy.holds(Position._make((*position, goal, CLASSIC, True))))
    )


def own_rolls(strategy: OwnStrategy, goal: int, rules: Rules, *position: Array) -> Array:
    """Return where it rolls, given arrays of scores, opponents, turn scores and `last`."""
    scores, opponents, turn_scores, lasts = (field.tolist() for field in position)
    positions = Positions(scores, opponents, turn_scores, lasts, goal, rules)
    return np.frombuffer(strategy.rolls(positions), bool)
