"""The numbers of many games, gathered by field, and what each field turns out to mean.

A *meaning* is something that a `Field` may stand for, such as the roller's total. A *family* is
several meanings that all count as one kind of score.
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
    """One printed number, with the truth at that moment."""

    run: int  # This is an index into the replays.
    step: Step
    value: int
    line: int

    def gives(self, meaning: Meaning) -> bool:
        return self.value in meaning(self.step)


class Column(NamedTuple):
    """Every number that one field showed in one kind of place."""

    field: Field
    entries: list[PrintedNumber]
    is_running: bool  # The field is also printed in mid-turn.
    is_constant: bool  # The field shows the same number wherever it is printed.

    def possible(self, family: Iterable[Meaning]) -> list[Meaning]:
        """Return those of some meanings that a field like this one could have."""
        return [each for each in family if self.is_running or each not in meanings.ONLY_IN_MID_TURN]

    def always(self, family: Iterable[Meaning]) -> list[Meaning]:
        """Return those of some meanings that every entry has."""
        return [
            meaning
            for meaning in self.possible(family)
            if all(entry.value in meaning(entry.step) for entry in self.entries)
        ]

    def seat_by_run(self) -> dict[int, int] | None:
        """Return, for each run, the seat whose total it gives. Return None if any run has none.

        A named player starts some games and not others, so the seat may differ between runs. A run
        in which it fits both seats is left out.
        """
        seats = {}
        for run, entries in groupby(self.entries, key=lambda entry: entry.run):
            kept = self._replace(entries=list(entries)).always(meanings.SEAT_TOTALS)
            if not kept:
                return None
            if len(kept) == 1:
                seats[run] = meanings.SEAT_TOTALS.index(kept[0])
        return seats

    @property
    def is_closing(self) -> bool:
        """Whether it is only printed once the game is over."""
        return all(entry.step.is_game_over for entry in self.entries)


class Miss(NamedTuple):
    """How near a column comes to giving a kind of score."""

    # Each run's first wrong entry is kept, since later ones may only follow from it.
    wrong: list[PrintedNumber]
    hits: int  # This counts the right entries before those, apart from zeros, which prove little.

    @property
    def share(self) -> float:
        """The share of the entries that were right."""
        return self.hits / max(1, self.hits + len(self.wrong))


def columns_of(replays: Sequence[Replay]) -> list[Column]:
    """Return the columns of some replays.

    One `print` may give one thing in mid-turn and another after it, or be used twice after a roll,
    once for each player. So each of those uses has a column of its own.
    """
    # The key is the field, which of its uses after a roll this is, and whether it is in mid-turn.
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
    """Return the numbers that follow a roll.

    After the last roll, a table that looks back on the game is left out. So is a 0 that follows the
    winner's score, since some programs go on to print the lines of an empty turn.
    """
    numbers = step.roll.numbers
    if not step.is_game_over:
        return numbers
    rows = Counter(each.field for each in numbers if each.field.label is Label.NONE)
    winning = (step.after_roll.turn_score, max(step.state.scores))
    is_won = not step.state.start.one_turn
    won_at = min(
        (each.line for each in numbers if is_won and each.value in winning), default=math.inf
    )
    return [
        each
        for each in numbers
        if rows[each.field] < MIN_ROWS_OF_A_TABLE and not (each.value == 0 and each.line > won_at)
    ]


def miss_of(column: Column, family: Sequence[Meaning]) -> Miss:
    """Return how near a column comes to the likeliest meaning of a family."""
    possible = column.possible(family)
    sample = [entry for entry in column.entries[:SAMPLE_SIZE] if entry.value != 0]
    usual = commonest_meaning(possible, sample)
    # Which seat's total it gives may differ between runs, so each run has its pick of those.
    seat_totals = [each for each in meanings.SEAT_TOTALS if each in family]
    wrong = []
    hits = 0
    for _, grouped in groupby(column.entries, key=lambda entry: entry.run):
        entries = list(grouped)
        # A sample that is no larger than this one run can't say what is usual in the others.
        is_sample_too_small = len(sample) <= len(entries)
        options = possible if is_sample_too_small else [usual, *seat_totals]
        right_count = max(right_at_start(entries, meaning) for meaning in options)
        hits += sum(entry.value != 0 for entry in entries[:right_count])
        if right_count < len(entries):
            wrong.append(entries[right_count])
    return Miss(wrong, hits)


def commonest_meaning(options: Sequence[Meaning], entries: Sequence[PrintedNumber]) -> Meaning:
    """Return the meaning that the most entries have. The earlier one wins a tie."""
    return max(options, key=lambda meaning: sum(entry.gives(meaning) for entry in entries))


def right_at_start(entries: Sequence[PrintedNumber], meaning: Meaning) -> int:
    """Return how many entries have a meaning, before the first that hasn't."""
    for index, entry in enumerate(entries):
        if not entry.gives(meaning):
            return index
    return len(entries)
