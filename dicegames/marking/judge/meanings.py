"""All that a number in a game's output may rightly mean.

A *step* is one roll, with the true state of the game at that moment. Each *meaning* is a function
from a step to the values that a right program could print there. For example, a player with a total
of 30 rolls 6, 6, 5 and 4, and holds. After the 4, `turn_score` gives 21, `rollers_total` gives 51,
`count_of_rolls` gives 4, and `face` gives 4. The step's `after_roll` is the game before the 21
points are banked, and its `state` is the game afterwards. In mid-turn, the two are the same.
"""

from collections.abc import Callable, Collection

from dicegames.engine.rules import PIG_OUT
from dicegames.marking.judge.replay import Step

Meaning = Callable[[Step], Collection[int]]


def turn_score(step: Step) -> Collection[int]:
    return (step.after_roll.turn_score,)


def running_score(step: Step) -> Collection[int]:
    """Return the turn score of a program that prints it after every roll.

    After 4, 5 and 1, that may be 0, or 9 if it isn't yet wiped, or 10 if the 1 was added first.
    After a hold, it may already have been reset to 0.
    """
    if step.is_mid_turn:
        return (step.after_roll.turn_score,)
    if step.roll.face == PIG_OUT:
        return (0, step.at_risk, step.at_risk + PIG_OUT)
    return (0, step.after_roll.turn_score)


def new_turns_score(step: Step) -> Collection[int]:
    """Return the 0 that the next turn starts with, if the roll ended a turn but not the game."""
    return () if step.is_mid_turn or step.is_game_over else (0,)


def starters_total(step: Step) -> Collection[int]:
    return step.state.scores[:1]


def followers_total(step: Step) -> Collection[int]:
    """Return the total of the player who went second. In a game for one there is none."""
    return step.state.scores[1:]


def rollers_total(step: Step) -> Collection[int]:
    return (step.state.scores[step.after_roll.player],)


def rivals_total(step: Step) -> Collection[int]:
    return (step.state.scores[step.after_roll.next_player],)


def next_players_total(step: Step) -> Collection[int]:
    """Return the total of whoever rolls next. Once the game is over, that could be either."""
    state = step.state
    return state.scores if step.is_game_over else (state.scores[state.player],)


def waiting_players_total(step: Step) -> Collection[int]:
    state = step.state
    return state.scores if step.is_game_over else (state.scores[state.next_player],)


def total_if_held(step: Step) -> Collection[int]:
    """Return the roller's total plus the turn score so far, as in "Holding would give you 47".

    Between turns, the same line may give the next player's total.
    """
    banked = step.after_roll.scores[step.after_roll.player]
    totals = [banked + points for points in running_score(step)]
    return totals if step.is_mid_turn else [*totals, *next_players_total(step)]


def highest_total(step: Step) -> Collection[int]:
    return (max(step.state.scores),)


def lowest_total(step: Step) -> Collection[int]:
    return (min(step.state.scores),)


def either_total(step: Step) -> Collection[int]:
    return step.state.scores


def earlier_total(step: Step) -> Collection[int]:
    """Return the totals from before this turn was banked."""
    return step.after_roll.scores


def combined_total(step: Step) -> Collection[int]:
    return (sum(step.state.scores),)


def points_at_risk(step: Step) -> Collection[int]:
    """Return the turn score before this roll, which is what a 1 loses."""
    return (step.at_risk,)


def face(step: Step) -> Collection[int]:
    return (step.roll.face,)


def sum_of_faces(step: Step) -> Collection[int]:
    return (sum(step.after_roll.rolls),)


def count_of_rolls(step: Step) -> Collection[int]:
    return (len(step.after_roll.rolls),)


def count_of_turns(step: Step) -> Collection[int]:
    """Return the count of finished turns, that count plus 1, and the count of two-turn rounds."""
    turns = step.state.turns
    return (turns, turns + 1, (turns + 1) // 2)


def points_to_go(step: Step) -> Collection[int]:
    """Return the points that either player still lacks, as in "You need 12 more"."""
    totals = [*step.state.scores, *total_if_held(step)]
    return [max(0, step.state.start.goal - total) for total in totals]


TURN_SCORES: tuple[Meaning, ...] = (turn_score, running_score)
SEAT_TOTALS: tuple[Meaning, ...] = (starters_total, followers_total)
TOTALS: tuple[Meaning, ...] = (
    rollers_total,
    rivals_total,
    next_players_total,
    waiting_players_total,
    highest_total,
    lowest_total,
    total_if_held,
)
# A number can have these meanings only if its line is also printed in mid-turn.
ONLY_IN_MID_TURN = (running_score, total_if_held)
OTHER_TOTALS: tuple[Meaning, ...] = (either_total, earlier_total, combined_total)
# These numbers are not scores, but a right program may well print them.
NON_SCORES: tuple[Meaning, ...] = (
    face,
    points_at_risk,
    sum_of_faces,
    count_of_rolls,
    count_of_turns,
    points_to_go,
)
