"""In a game for two: whether a fair toss chooses who starts.

Seat 0 is whoever started a game, so only the seats' names tell one starter from another: with a
fair toss, "Player One" is seat 0 in about half of the games. Where there are no names, the *audit*
of the printed numbers may show whose total is printed in which place.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from dicegames.marking.evidence import NOTHING_WRONG, Count, EveryRun, Report, fault, inconclusive
from dicegames.marking.judge.chance import chance_of_count
from dicegames.marking.judge.names import NOBODY, SeatNames, seat_named
from dicegames.marking.judge.replay import Replay
from dicegames.marking.judge.scores import NEARLY_ALWAYS, Audit
from dicegames.marking.verdicts import MIN_RUNS_FOR_PROOF

MAX_FAIR_SHARE = 0.6  # If one player starts a larger share of the games, we play more games.
ALWAYS_STARTS = "One side always starts. This problem doesn't ask for a toss."


class Starters(NamedTuple):
    """Who started each game, leaving out the games that don't show it."""

    tags: Sequence[object]  # Two games have equal tags if the same player started both.
    are_read_plainly: bool


def check_toss(replays: Sequence[Replay], names: Sequence[SeatNames], audit: Audit) -> Report:
    """Check that each player starts about half of the games."""
    if len(replays) == 1:  # This is saved output, whose report already says it can't show a toss.
        return NOTHING_WRONG
    if len(replays) < MIN_RUNS_FOR_PROOF:
        return Report(notes=["There were too few runs to test who starts."])
    starters, are_read_plainly = starters_of(replays, names, audit)
    # A program that takes no random number before its first roll can't be tossing. That is a fault
    # even if we can't tell who starts, unless we can see that the starter varies.
    never_tosses = all(replay.game.may_have_tossed is False for replay in replays)
    if never_tosses and len(set(starters)) <= 1:
        message = "The same player always starts, as nothing is drawn at random to choose one"
        return fault("no-toss", message, EveryRun(len(replays)))
    if len(starters) < MIN_RUNS_FOR_PROOF:
        return inconclusive("unclear-toss", "It can't be told who starts each game")
    most_starts = max(Counter(starters).values())
    if most_starts <= MAX_FAIR_SHARE * len(starters):
        return NOTHING_WRONG
    p_value = chance_of_count(most_starts, len(starters), 1 / 2)
    share = f"{most_starts} of {len(starters)} games"
    message = f"The same player started {share}, but a toss should choose"
    return fault("no-toss", message, Count(p_value, are_read_plainly, is_lopsided=True))


def note_on_starter(replays: Sequence[Replay], names: Sequence[SeatNames], audit: Audit) -> Report:
    """Return a note if one side always starts, for a problem that needs no toss."""
    starters, _ = starters_of(replays, names, audit)
    is_always_same = len(starters) >= MIN_RUNS_FOR_PROOF and len(set(starters)) == 1
    return Report(notes=[ALWAYS_STARTS] if is_always_same else [])


def starters_of(replays: Sequence[Replay], names: Sequence[SeatNames], audit: Audit) -> Starters:
    """Return who started each game, going by the person's seat, the names, or else the totals."""
    if replays[0].person is not None:
        return Starters([replay.person for replay in replays], are_read_plainly=True)
    named = [seats for seats in names if seats != NOBODY]
    if len(named) > NEARLY_ALWAYS * len(replays):
        return Starters(named, are_read_plainly=names_show_starter(replays, names))
    # The first number of every "Scores: 40 to 23" is the same player's total. Those numbers make a
    # *column*, and the replay shows whether the player with those totals went first or second.
    columns_seats = [seat_by_run for _, seat_by_run in audit.seat_columns]
    seat_by_run = max(columns_seats, key=len, default={})  # This column covers the most games.
    return Starters(list(seat_by_run.values()), are_read_plainly=False)


def names_show_starter(replays: Sequence[Replay], names: Sequence[SeatNames]) -> bool:
    """Return whether the name of seat 0 surely tells who started.

    A program may print "Heads starts" or "Tails starts", and then call whoever won the toss "Player
    1". Seat 0 then always has the same name, though the toss is fair.
    """
    if len(set(names) - {NOBODY}) > 1:
        return True  # Seat 0 has different names in different games.
    openings = {tuple(each.template for each in replay.game.opening.remarks) for replay in replays}
    if len(openings) == 1:
        return True  # Every game opens alike, so no such toss is announced.
    return opening_names_second_seat(replays, names)


def opening_names_second_seat(replays: Sequence[Replay], names: Sequence[SeatNames]) -> bool:
    """Return whether a line of some openings, and not of all, names the seat that plays second.

    A program that prints "Player 2 starts" and then lets Player 1 roll is ignoring its own toss.
    """
    openings = [{each.template for each in replay.game.opening.remarks} for replay in replays]
    in_all = set.intersection(*openings)
    return any(
        seat_named(template.names, seats) == 1
        for opening, seats in zip(openings, names, strict=True)
        for template in opening - in_all
    )
