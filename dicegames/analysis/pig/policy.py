"""Turn a Pig strategy into a policy, which is an array of its every choice.

`policy[turn_score, score, opponent]` is true where the strategy rolls. The turn scores go as high
as any turn can. At 0 a policy always rolls, since a turn opens with a roll.

A user's strategy must be "steady", and always give one position the same answer. `steady_table`
tests that, with questions of the form (score, opponent, turn score, last). `last` is false if the
opponent gets one more turn after this player banks the goal, as under the rules of "equal turns".
A `PigCandidate` is the strategy to be tested, together with the game that it must play.
"""

from collections.abc import Sequence
from functools import partial

import numpy as np

from dicegames.analysis.arrays import Array
from dicegames.analysis.pig.grid import best_duels
from dicegames.analysis.pig.solutions import duels, solitaire
from dicegames.analysis.pig.solver import Duel
from dicegames.analysis.pig.turns import stopping_total, throw_odds
from dicegames.engine.position import Position
from dicegames.engine.rules import Rules
from dicegames.engine.strategies import SimpleStrategy, Strategy
from dicegames.tasks.progress import with_progress
from dicegames.usercode.answers import Positions
from dicegames.usercode.sample_games import PigQuestion
from dicegames.usercode.steady import Tabulated, steady_table
from dicegames.usercode.strategies import PigCandidate, UserStrategy

SAMPLE_SIZE = 200  # the most positions of each kind that are asked again
SCORES_SAMPLED = 8  # where the goal is too high for a whole policy


def policy_of(strategy: Strategy, goal: int, rules: Rules, alone: bool) -> Array:
    """Return a strategy's policy. For a player who is `alone`, the only opponent's score is 0.

    Under equal turns the two seats may play differently. The result then has an extra first axis,
    for the seat that opens each round and the one that closes it.
    """
    if isinstance(strategy, UserStrategy):
        candidate = PigCandidate(strategy, rules, goal, alone)
        return steady_table(candidate, partial(tabulate, candidate))
    if isinstance(strategy, SimpleStrategy):  # such as hold-at-20, which plays both seats alike
        scores, opponents = every_start(goal, alone)
        rolls, _ = ask_turns(strategy, scores, opponents, goal, rules, last=True)
        return as_policy(rolls, goal)
    return optimal_policy(goal, rules, alone)  # The only other strategy is `optimal`.


def optimal_policy(goal: int, rules: Rules, alone: bool) -> Array:
    """Return the policy of perfect play. For two under equal turns, it has one for each seat."""
    if alone:
        return solitaire(rules, goal).policy()
    opener, closer = duels(rules, goal)
    if rules.equal_turns:
        return np.array([opener.policy(), closer.policy()])
    return opener.policy()


def best_reply(rival: Strategy, goal: int, rules: Rules, last: bool) -> Duel:
    """Return the play that beats `rival` most often, going second in each round if `last`."""
    seat = 1 if last else 0
    rival_policy = policy_of(rival, goal, rules, alone=False)
    return best_duels(rules, goal, rival_policy, seat)[seat]


def check_steady(strategy: UserStrategy, goal: int, rules: Rules, alone: bool) -> None:
    """Refuse a strategy that uses chance or memory, at a goal too high for a policy."""
    candidate = PigCandidate(strategy, rules, goal, alone)
    steady_table(candidate, partial(tabulate_on_demand, candidate))


def tabulate(candidate: PigCandidate) -> Tabulated[Array, PigQuestion, bool]:
    """Ask a user's strategy for its whole policy. Return it with what `steady_table` needs."""
    scores, opponents = every_start(candidate.goal, candidate.alone)
    rolls_by_seat, to_ask_again = ask_each_seat(candidate, scores, opponents)
    # If only one seat was asked, these two are the same.
    opener = as_policy(rolls_by_seat[0], candidate.goal)
    closer = as_policy(rolls_by_seat[-1], candidate.goal)

    def look_up(questions: Sequence[PigQuestion]) -> list[bool]:
        answers = []
        for score, opponent, turn_score, last in questions:
            seat_policy = closer if last else opener
            answers.append(seat_policy.item(turn_score, score, opponent))
        return answers

    policy = opener if np.array_equal(opener, closer) else np.array([opener, closer])
    return Tabulated(policy, look_up, to_ask_again)


def tabulate_on_demand(candidate: PigCandidate) -> Tabulated[None, PigQuestion, bool]:
    """Return what `steady_table` needs, with None in place of a whole policy.

    Only the turns from a few evenly spread scores are asked now. Whatever is looked up later is
    asked then, in rising order of turn score, as it would be for a policy.
    """
    scores = np.arange(SCORES_SAMPLED) * candidate.goal // SCORES_SAMPLED
    opponents = np.zeros_like(scores) if candidate.alone else scores
    _, to_ask_again = ask_each_seat(candidate, scores, opponents)

    def look_up(questions: Sequence[PigQuestion]) -> list[bool]:
        in_order = sorted(set(questions), key=turn_score_first)
        answer_to = dict(zip(in_order, candidate.answers(in_order), strict=True))
        return [answer_to[question] for question in questions]

    return Tabulated(None, look_up, to_ask_again)


def turn_score_first(question: PigQuestion) -> tuple[int, int, int, bool]:
    """Return a key that sorts questions by their turn score, and then by the rest."""
    score, opponent, turn_score, last = question
    return turn_score, score, opponent, last


def every_start(goal: int, alone: bool) -> tuple[Array, Array]:
    """Return the score and the opponent's score of every turn that can start, in rising order.

    For a goal of 2 they are [0, 0, 1, 1] and [0, 1, 0, 1].
    """
    opponent_count = 1 if alone else goal
    scores, opponents = np.indices((goal, opponent_count))
    return scores.ravel(), opponents.ravel()


def as_policy(rolls: Array, goal: int) -> Array:
    """Reshape choices indexed [turn score, turn], for the turns of `every_start`, as a policy."""
    return rolls.reshape(len(rolls), goal, -1)


def ask_each_seat(
    candidate: PigCandidate, scores: Array, opponents: Array
) -> tuple[list[Array], list[PigQuestion]]:
    """Ask a user's strategy how it plays the turns that start at these scores.

    Return where it rolls in each seat, indexed [turn score, turn], and some questions to ask
    again. If the rules treat both seats alike, only one is asked.
    """
    seats_differ = candidate.rules.equal_turns and not candidate.alone
    lasts = [False, True] if seats_differ else [True]
    rolls_by_seat = []
    to_ask_again = []
    for last in lasts:
        rolls, asked = ask_turns(
            candidate.strategy, scores, opponents, candidate.goal, candidate.rules, last
        )
        rolls_by_seat.append(rolls)
        for turn_score, turn in worth_asking_again(rolls, asked):
            to_ask_again.append((scores.item(turn), opponents.item(turn), turn_score, last))
    return rolls_by_seat, to_ask_again


def ask_turns(
    strategy: SimpleStrategy | UserStrategy,
    scores: Array,
    opponents: Array,
    goal: int,
    rules: Rules,
    last: bool,
) -> tuple[Array, Array]:
    """Return where a strategy rolls, and where it was asked, both indexed [turn score, turn].

    Turn i starts at `scores[i]` against `opponents[i]`, and `scores` must be in rising order. The
    strategy is asked only about the turn scores that its own choices can lead to, as it needn't
    cope with others. With k any number of points that one throw can score:

        asked[t] = score + t < goal, and rolls[t - k] for some k
    """
    odds = throw_odds(rules)
    throws = odds.least + np.flatnonzero(odds.scoring)  # every k
    shape = (stopping_total(rules, goal) + odds.most, len(scores))
    rolls = np.zeros(shape, bool)
    asked = np.zeros(shape, bool)
    rolls[0] = True
    for turn_score in with_progress(f"Asking {strategy.name}", range(odds.least, goal)):
        short_of_goal = scores.searchsorted(goal - turn_score)  # this many turns, from the first
        one_throw_back = turn_score - throws[throws <= turn_score]
        turns = np.flatnonzero(rolls[one_throw_back, :short_of_goal].any(axis=0))
        if len(turns) == 0:
            continue
        turn_scores = np.full(len(turns), turn_score)
        if isinstance(strategy, SimpleStrategy):
            answers = simple_rolls(strategy, goal, scores[turns], opponents[turns], turn_scores)
        else:
            lasts = np.full(len(turns), last)
            answers = user_rolls(
                strategy, goal, rules, scores[turns], opponents[turns], turn_scores, lasts
            )
        rolls[turn_score, turns] = answers
        asked[turn_score, turns] = True
    return rolls, asked


def worth_asking_again(rolls: Array, asked: Array) -> list[tuple[int, int]]:
    """Return a sample of the places that were asked, from arrays indexed [turn score, turn].

    It favours the places where holding begins, since a threshold that moves would show there.
    """
    # `np.roll` has nothing to do with dice: it shifts an array along, here by one turn score.
    first_holds = asked & ~rolls & np.roll(rolls, 1, axis=0)  # it rolls at one point less
    last_rolls = asked & rolls & ~np.roll(rolls, -1, axis=0)  # it doesn't at one point more
    return sample(first_holds) + sample(last_rolls) + sample(asked)


def sample(flags: Array) -> list[tuple[int, int]]:
    """Return the row and column of up to `SAMPLE_SIZE` of the true entries, evenly spread."""
    found = np.flatnonzero(flags)
    step = len(found) // SAMPLE_SIZE + 1
    rows, columns = np.unravel_index(found[::step], flags.shape)
    return list(zip(rows.tolist(), columns.tolist(), strict=True))


def simple_rolls(
    strategy: SimpleStrategy, goal: int, scores: Array, opponents: Array, turn_scores: Array
) -> Array:
    """Return whether a simple strategy rolls at each position. The arrays have one entry each."""
    # A simple strategy only does arithmetic on a position, so it can be given whole arrays.
    positions = Position(scores, opponents, turn_scores, goal)  # type: ignore[arg-type]
    return np.asarray(np.logical_not(strategy.holds(positions)))


def user_rolls(
    strategy: UserStrategy,
    goal: int,
    rules: Rules,
    scores: Array,
    opponents: Array,
    turn_scores: Array,
    lasts: Array,
) -> Array:
    """Return whether a user's strategy rolls at each position. The arrays have one entry each."""
    positions = Positions(
        scores.tolist(), opponents.tolist(), turn_scores.tolist(), lasts.tolist(), goal, rules
    )
    return np.frombuffer(strategy.rolls(positions), bool)  # each answer is a byte: 1 to roll, or 0
