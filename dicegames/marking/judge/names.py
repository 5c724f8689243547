"""Which name goes with which seat, in a game for two. Seat 0 is whoever started.

The names are learnt from the output: if "Ann rolled a 4" comes only in seat 0's turns, then Ann is
seat 0. A seat's names are a set of words, since one player may be both "Ann" and "you".

A *template* is a line without its numbers, and a *field* is the place of one number in it. The
*audit* has found which fields give a seat's total.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, product
from typing import TypeVar

from dicegames.marking.judge.replay import Replay
from dicegames.marking.judge.scores import Audit
from dicegames.marking.observations import COMPUTER, PERSON, SPEAKER, Names, Template

T = TypeVar("T")

# Each seat's set holds the names that are never used for the other seat.
SeatNames = tuple[Names, Names]
NOBODY: SeatNames = (frozenset(), frozenset())
MIN_TURNS_TO_LEARN_A_NAME = 4  # With fewer, a word might go with one seat by chance.


def names_of(replays: Sequence[Replay], audit: Audit) -> list[SeatNames]:
    """Return the names of the seats in each replay."""
    found = [names_by_rolls(replay) or names_by_headings(replay) or NOBODY for replay in replays]
    names = []
    for run, (replay, seats) in enumerate(zip(replays, with_usual_pair(found), strict=True)):
        seats = with_more_names(seats, names_by_totals(run, audit) or NOBODY)
        if replay.person is not None:
            seats = with_usual_names(seats, replay.person)
        names.append(seats)
    return names


def with_usual_names(names: SeatNames, persons_seat: int) -> SeatNames:
    """Add the names that any game against a person may use, such as "you", "computer" and "I".

    If "you" was learnt for the computer's seat, or "computer" for the person's, then none of the
    learnt names can be trusted.
    """
    if PERSON in names[1 - persons_seat] or COMPUTER in names[persons_seat]:
        return NOBODY
    person = frozenset([PERSON])
    computer = frozenset([COMPUTER, SPEAKER])
    return with_more_names(names, (person, computer) if persons_seat == 0 else (computer, person))


def with_more_names(names: SeatNames, more: SeatNames) -> SeatNames:
    """Add more names to each seat, leaving out any name that the other seat already has."""
    return names[0] | (more[0] - names[1]), names[1] | (more[1] - names[0])


def seat_named(names: Names, seats: SeatNames) -> int | None:
    """Return the seat that some names point to, unless they point to both or to neither."""
    named = [seat for seat in (0, 1) if names & seats[seat]]
    return named[0] if len(named) == 1 else None


def unique_to_each_seat(groups: Sequence[tuple[int, set[T]]]) -> list[set[T]]:
    """Return, for each seat, the items that are in all of its groups and in none of the other's.

    A group is a seat, with the names or the lines that were printed at one moment of its turn.

    >>> unique_to_each_seat([(0, {"ann", "lucky"}), (1, {"bob", "lucky"})] * 2)
    [{'ann'}, {'bob'}]
    """
    by_seat = [[group for owner, group in groups if owner == seat] for seat in (0, 1)]
    if len(groups) < MIN_TURNS_TO_LEARN_A_NAME or not all(by_seat):
        return [set(), set()]
    return [set.intersection(*by_seat[seat]).difference(*by_seat[1 - seat]) for seat in (0, 1)]


def names_by_rolls(replay: Replay) -> SeatNames | None:
    """Return the names in the lines that show each seat's rolls, as in "Ann rolled a 4"."""
    groups = [
        (step.after_roll.player, set(step.roll.template.names))
        for step in replay.steps
        if step.roll.template and step.is_mid_turn
    ]
    first, second = unique_to_each_seat(groups)
    return (frozenset(first), frozenset(second)) if first and second else None


def names_by_headings(replay: Replay) -> SeatNames | None:
    """Return the names in the lines that open each seat's turns, as in "It's Ann's turn"."""
    groups = [
        (step.after_roll.player, {remark.template for remark in before.roll.remarks})
        for before, step in pairwise(replay.steps)
        if len(step.after_roll.rolls) == 1
    ]
    for first, second in sorted(product(*unique_to_each_seat(groups)), key=difference_between):
        own_names = first.names - second.names, second.names - first.names
        if all(own_names) and may_be_headings(first, second):
            return own_names
    return None


def may_be_headings(first: Template, second: Template) -> bool:
    """Return whether two lines may be the same heading, worded for each of the two seats.

    "Ann's turn" and "Bob's turn" are such a pair. "Round 3" and "Ann has 40" are not, though each
    comes before only one seat's turns: Ann's line is about the turn that has just ended.
    """
    has_numbers = bool(first.fields or second.fields)
    share_a_word = any(word.isalpha() and word in second.words for word in first.words)
    return share_a_word or not has_numbers


def difference_between(pair: Sequence[Template]) -> tuple[object, ...]:
    """Return a sort key that puts first the two lines most likely to come from one `print`."""
    first, second = pair
    differing_words = set(first.words) ^ set(second.words)
    return len(first.fields) != len(second.fields), len(differing_words), first.words, second.words


def names_by_totals(run: int, audit: Audit) -> SeatNames | None:
    """Return the names that label each seat's total, as in "Ann's score: 40"."""
    labels: list[set[str]] = [set(), set()]
    for column, seat_by_run in audit.seat_columns:
        if run in seat_by_run:
            labels[seat_by_run[run]].update(column.field.names)
    first, second = frozenset(labels[0] - labels[1]), frozenset(labels[1] - labels[0])
    return (first, second) if first and second else None


def with_usual_pair(found: Sequence[SeatNames]) -> list[SeatNames]:
    """Replace each run's names by the pair that most runs have, if any, as one game may mislead.

    If "lucky" happens to come in all of Ann's turns in one game, it is not one of her names. A run
    that shares no name with the usual pair gets `NOBODY`.
    """
    usual, count = Counter(frozenset(pair) for pair in found).most_common(1)[0]
    has_two_names = len(usual) == 2  # The two halves of NOBODY are equal, and so count as one.
    if not has_two_names or count <= len(found) / 2:
        return list(found)
    one, other = usual
    alike = []
    for first, second in found:
        if first & one or second & other:
            alike.append((one, other))
        elif first & other or second & one:
            alike.append((other, one))
        else:
            alike.append(NOBODY)
    return alike
