"""The numbers of many games, gathered by field, and what each field turns out to mean."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from dicegames.marking.judge import meanings
from dicegames.marking.judge.meanings import Meaning
from dicegames.marking.judge.replay import Replay, Step
from dicegames.marking.observations import Field

SAMPLE = 400  # entries that are enough to show what a column usually means


class Entry(NamedTuple):
    """One printed number, with the truth at that moment."""

    run: int  # an index into the replays
    step: Step
    value: int
    line: int

    def gives(self, meaning: Meaning) -> bool:
        return self.value in meaning(self.step)


class Column(NamedTuple):
    """Every number that one field showed in one kind of place."""

    field: Field
    entries: list[Entry]
    is_running: bool  # the field is also printed in mid-turn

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
        """If it gives one seat's total all through each run, return that seat wherever it shows.

        A named player starts some games and not others, so the seat may differ between runs.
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
        return all(entry.step.state.phase != "turn" for entry in self.entries)

    @property
    def is_constant(self) -> bool:
        return len({entry.value for entry in self.entries}) == 1


class Miss(NamedTuple):
    """How near a column comes to giving a kind of score."""

    wrong: list[Entry]  # the first wrong entry of each run. Later ones may only follow from it
    hits: int  # the right entries before those, apart from zeros, which prove little

    @property
    def share(self) -> float:
        return self.hits / max(1, self.hits + len(self.wrong))


def columns_of(replays: Sequence[Replay]) -> list[Column]:
    """Return the columns of some replays.

    One `print` may give one thing in mid-turn and another after it, or be used twice after a roll,
    once for each player. So each of those uses has a column of its own.
    """
    entries: dict[tuple[Field, int, bool], list[Entry]] = defaultdict(list)
    for run, replay in enumerate(replays):
        for step in replay.steps:
            is_mid_turn = step.is_mid_turn and step.roll.face != 0
            uses: dict[Field, int] = {}
            for field, value, line in step.roll.numbers:
                uses[field] = uses.get(field, 0) + 1
                entries[field, uses[field], is_mid_turn].append(Entry(run, step, value, line))
    running = {field for field, _, is_mid_turn in entries if is_mid_turn}
    return [Column(field, found, field in running) for (field, _, _), found in entries.items()]


def miss_of(column: Column, family: Sequence[Meaning]) -> Miss:
    """Return how near a column comes to the likeliest meaning of a family."""
    sample = [entry for entry in column.entries[:SAMPLE] if entry.value]
    votes = Counter(dict.fromkeys(column.possible(family), 0))
    votes.update(each for each in list(votes) for entry in sample if entry.gives(each))
    wrong, hits = [], 0
    for _, grouped in groupby(column.entries, key=lambda entry: entry.run):
        entries = list(grouped)
        # Which seat's total it gives may differ between runs, so each run has its pick of those.
        usual = [max(votes, key=lambda each: votes[each])]
        options = usual + [each for each in meanings.SEAT_TOTALS if each in family]
        if len(sample) <= len(entries):  # one run, or very few entries, can't show what is usual
            options = list(votes)
        right = max(right_at_start(entries, meaning) for meaning in options)
        hits += sum(entry.value != 0 for entry in entries[:right])
        wrong += entries[right : right + 1]
    return Miss(wrong, hits)


def right_at_start(entries: Sequence[Entry], meaning: Meaning) -> int:
    """Return how many entries have a meaning, before the first that hasn't."""
    return next((at for at, entry in enumerate(entries) if not entry.gives(meaning)), len(entries))
