"""In a game for two: whether a fair toss chooses who starts.

Seat 0 is whoever started a game, so it is the seats' names that tell one starter from another.
Evidence with the basis CONFIRMED or KNOWN can fail a program. With READING it is only `unsure`.
"""

from collections import Counter
from collections.abc import Sequence

from dicegames.marking.judge.chance import chance_of_count
from dicegames.marking.judge.names import NOBODY, SeatNames, seat_named
from dicegames.marking.judge.replay import Replay
from dicegames.marking.judge.scores import Audit
from dicegames.marking.verdicts import Basis, Evidence, Report, untold

FEWEST_TOSSES = 10  # games, to tell anything about who starts
LOPSIDED = 0.6  # if one player starts a larger share of the games, more are worth playing
NEARLY_ALL = 0.9  # as a share of the games
ALWAYS_STARTS = "One side always starts. This problem doesn't ask for a toss."


def judge_toss(replays: Sequence[Replay], names: Sequence[SeatNames], audit: Audit) -> Report:
    """Judge whether each player starts about half of the games."""
    if len(replays) == 1:  # a transcript, which has a note of its own
        return Report()
    if len(replays) < FEWEST_TOSSES:
        return Report(notes=["There were too few runs to test who starts."])
    starters, basis = starters_of(replays, names, audit)
    # With nothing drawn to choose a starter, we needn't know who it was, unless it visibly varies.
    never_tosses = all(replay.game.has_tossed is False for replay in replays)
    if never_tosses and len(set(starters)) <= 1:
        message = "The same player always starts, as nothing is drawn at random to choose one"
        return Report([Evidence("no-toss", message)])
    if len(starters) < FEWEST_TOSSES:
        return untold("unclear-toss", "It can't be told who starts each game")
    most = max(Counter(starters).values())  # games that one player started
    if most <= LOPSIDED * len(starters):
        return Report()
    # This asks for more games. It fails a program only once the p-value is tiny.
    p_value = chance_of_count(most, len(starters), 1 / 2)
    message = f"The same player started {most} of {len(starters)} games, but a toss should choose"
    return Report([Evidence("no-toss", message, basis, p_value=p_value, is_odd=True)])


def note_on_starter(replays: Sequence[Replay], names: Sequence[SeatNames], audit: Audit) -> Report:
    """Return a note if one side always starts, for a problem that needs no toss."""
    starters, _ = starters_of(replays, names, audit)
    is_always_same = len(starters) >= FEWEST_TOSSES and len(set(starters)) == 1
    return Report(notes=[ALWAYS_STARTS] if is_always_same else [])


def starters_of(
    replays: Sequence[Replay], names: Sequence[SeatNames], audit: Audit
) -> tuple[Sequence[object], Basis]:
    """Return a tag for each game's starter, and how sure the tags are.

    Two games have equal tags if one player started both. Games that don't show it are left out.
    """
    if replays[0].person is not None:
        return [replay.person for replay in replays], Basis.KNOWN
    named = [seats for seats in names if seats != NOBODY]
    if len(named) > NEARLY_ALL * len(replays):
        return named, Basis.CONFIRMED if names_show_starter(replays, names) else Basis.READING
    # A total's column is one player's, so its seat in a game tells whether that player started.
    columns_seats = [seat_by_run for _, seat_by_run in audit.seat_columns]
    seat_by_run = max(columns_seats, key=len, default={})  # of the column that covers most games
    return list(seat_by_run.values()), Basis.READING


def names_show_starter(replays: Sequence[Replay], names: Sequence[SeatNames]) -> bool:
    """Return whether the name of seat 0 surely tells who started.

    It may not: a toss may choose a side, and whoever wins it may then be called "Player 1".
    """
    if len(set(names) - {NOBODY}) > 1:
        return True  # seat 0 has different names in different games
    openings = {tuple(each.template for each in replay.game.opening.remarks) for replay in replays}
    if len(openings) == 1:
        return True  # every game opens alike, so no such toss is announced
    return names_other_starter(replays, names)


def names_other_starter(replays: Sequence[Replay], names: Sequence[SeatNames]) -> bool:
    """Return whether a line of some openings, and not of all, names the seat that plays second."""
    openings = [{each.template for each in replay.game.opening.remarks} for replay in replays]
    in_all = set.intersection(*openings)
    return any(
        seat_named(template.names, seats) == 1
        for opening, seats in zip(openings, names, strict=True)
        for template in opening - in_all
    )
