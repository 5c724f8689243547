"""The numbers that many games printed, gathered into columns to find out what they mean.

A *field* is the place of one number in a line of output. "Turn score = 21" and "Turn score = 0"
show the same field, so 21 and 0 are two *entries* of one *column*. A *meaning* is something that a
field may stand for, such as the roller's total. A *family* is several meanings that all count as
one kind of score. A *run* is one game, and seat 0 is the player who started it.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from dicegames.marking.judge import meanings
from dicegames.marking.judge.meanings import Meaning
from dicegames.marking.judge.replay import Replay, Step
from dicegames.marking.observations import Field, Label, Number

SAMPLE_SIZE = 400  # This many entries are enough to show what a column usually means.
MIN_ROWS_OF_A_TABLE = 4


class PrintedNumber(NamedTuple):
    """One entry of a column. Its `step` says how the game truly stood when it was printed."""

    run: int  # This is an index into the replays.
    step: Step
    value: int
    line: int

    def gives(self, meaning: Meaning) -> bool:
        """Return whether the number is right, supposing that it has this meaning."""
        return self.value in meaning(self.step)


class Column(NamedTuple):
    """Every number that one field showed, either in mid-turn or between turns."""

    field: Field
    entries: list[PrintedNumber]
    is_running: bool  # True if the field is ever printed in mid-turn.
    is_constant: bool  # True if the field shows the same number wherever it is printed.

    def possible_meanings(self, family: Iterable[Meaning]) -> list[Meaning]:
        """Return the meanings of a family that the field could have, given when it is printed."""
        return [each for each in family if self.is_running or each not in meanings.ONLY_IN_MID_TURN]

    def always_gives(self, family: Iterable[Meaning]) -> list[Meaning]:
        """Return the meanings of a family that are right for every entry."""
        return [
            meaning
            for meaning in self.possible_meanings(family)
            if all(entry.value in meaning(entry.step) for entry in self.entries)
        ]

    def seat_by_run(self) -> dict[int, int] | None:
        """Return, for each run, the seat whose total the column gives.

        "Ann's score: 40" is seat 0's total when Ann starts, and seat 1's when Bob does. A run in
        which the column fits both seats is left out. If it fits neither in some run, return None.
        """
        seats = {}
        for run, entries in groupby(self.entries, key=lambda entry: entry.run):
            kept = self._replace(entries=list(entries)).always_gives(meanings.SEAT_TOTALS)
            if not kept:
                return None
            if len(kept) == 1:
                seats[run] = meanings.SEAT_TOTALS.index(kept[0])
        return seats

    @property
    def is_closing(self) -> bool:
        """Whether the column is printed only once the game is over, like "Final score: 102"."""
        return all(entry.step.is_game_over for entry in self.entries)


class Accuracy(NamedTuple):
    """How near a column comes to giving a kind of score: its wrong entries, and its right ones."""

    # Only each run's first wrong entry is kept, since one wrong total spoils all the later ones.
    wrong: list[PrintedNumber]
    # This counts the right entries before those wrong ones, apart from zeros, which prove little.
    hits: int

    @property
    def share(self) -> float:
        """The share of the counted entries, in `hits` and `wrong`, that were right."""
        return self.hits / max(1, self.hits + len(self.wrong))


def columns_of(replays: Sequence[Replay]) -> list[Column]:
    """Return the columns of some replayed games.

    One field may fill several columns. "Score: 12" may be the turn's score in mid-turn, and the
    total between turns. Or a loop may print that line twice after a roll, once for each player.
    """
    # A key such as (field, 2, True) means the field's second printing after a roll in mid-turn.
    entries: dict[tuple[Field, int, bool], list[PrintedNumber]] = defaultdict(list)
    for run, replay in enumerate(replays):
        for step in replay.steps:
            is_mid_turn = step.is_mid_turn and not step.roll.is_opening
            uses: dict[Field, int] = {}
            for field, value, line in numbers_to_judge(step):
                uses[field] = uses.get(field, 0) + 1
                entries[field, uses[field], is_mid_turn].append(
                    PrintedNumber(run, step, value, line)
                )
    running = {field for field, _, is_mid_turn in entries if is_mid_turn}
    values: dict[Field, set[int]] = defaultdict(set)
    for (field, _, _), found in entries.items():
        values[field].update(entry.value for entry in found)
    return [
        Column(field, found, is_running=field in running, is_constant=len(values[field]) == 1)
        for (field, _, _), found in entries.items()
    ]


def numbers_to_judge(step: Step) -> Sequence[Number]:
    """Return the numbers that were printed between a step's roll and the next roll.

    After the last roll, a table that looks back on the game is left out. So is a 0 that follows the
    winner's score, since some programs go on to print "Turn score = 0" for a turn never played.
    """
    numbers = step.roll.numbers
    if not step.is_game_over:
        return numbers
    rows = Counter(each.field for each in numbers if each.field.label is Label.NONE)
    winning = (step.after_roll.turn_score, max(step.state.scores))
    is_whole_game = not step.state.start.one_turn
    won_at = min(
        (each.line for each in numbers if is_whole_game and each.value in winning), default=math.inf
    )
    return [
        each
        for each in numbers
        if rows[each.field] < MIN_ROWS_OF_A_TABLE and not (each.value == 0 and each.line > won_at)
    ]


def accuracy_of(column: Column, family: Sequence[Meaning]) -> Accuracy:
    """Return how near a column comes to the likeliest meaning of a family."""
    possible = column.possible_meanings(family)
    sample = [entry for entry in column.entries[:SAMPLE_SIZE] if entry.value != 0]
    usual = commonest_meaning(possible, sample)
    # "Ann's score" is a different seat's total in different runs, so each run may use either seat.
    seat_totals = [each for each in meanings.SEAT_TOTALS if each in family]
    wrong = []
    hits = 0
    for _, grouped in groupby(column.entries, key=lambda entry: entry.run):
        entries = list(grouped)
        # If the sample is no bigger than this one run, then `usual` rests on too little, so any
        # possible meaning is allowed.
        is_sample_too_small = len(sample) <= len(entries)
        options = possible if is_sample_too_small else [usual, *seat_totals]
        right_count = max(count_right_at_start(entries, meaning) for meaning in options)
        hits += sum(entry.value != 0 for entry in entries[:right_count])
        if right_count < len(entries):
            wrong.append(entries[right_count])
    return Accuracy(wrong, hits)


def commonest_meaning(options: Sequence[Meaning], entries: Sequence[PrintedNumber]) -> Meaning:
    """Return the meaning that is right for the most entries. The earlier meaning wins a tie."""
    return max(options, key=lambda meaning: sum(entry.gives(meaning) for entry in entries))


def count_right_at_start(entries: Sequence[PrintedNumber], meaning: Meaning) -> int:
    """Return how many entries are right for a meaning, before the first wrong entry."""
    for index, entry in enumerate(entries):
        if not entry.gives(meaning):
            return index
    return len(entries)
