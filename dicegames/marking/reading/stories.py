"""Runs as stories: each roll, with all that is said between it and the next."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from dicegames.engine.dice import FACES
from dicegames.engine.rules import PIG_OUT
from dicegames.marking.reading import vocabulary as words
from dicegames.marking.reading.lines import Line, LineReader, Slot, names_with_digits
from dicegames.marking.verdicts import Run

CHOICES = ("roll", "hold", "choice")
HIGHEST_FACE = 7  # that even a faulty die is likely to show
ENOUGH_TO_TELL = 30  # values, to know a die by them alone
LONGEST_TOSS = 12  # rolls


class Beat:
    """A roll and what follows it. A story's first beat is its opening, and has no roll."""

    __slots__ = ("at", "choices", "claims", "face", "roll_shape", "said")

    def __init__(self, face: int, at: int, roll_shape: str) -> None:
        self.face, self.at, self.roll_shape = face, at, roll_shape
        self.said: list[tuple[str, int]] = []  # shapes, and where
        self.claims: list[tuple[Slot, int, int]] = []  # every other number, and where
        self.choices: list[tuple[str, int]] = []  # what a person answered, and where

    @property
    def shapes(self) -> set[str]:
        return {self.roll_shape, *(shape for shape, _ in self.said)}


class Story(NamedTuple):
    run: Run
    beats: list[Beat]


Page = list[tuple[int, Line]]  # a run's lines, each with its index


def stories_of(runs: Sequence[Run], lists: bool = False) -> list[Story]:
    reader = LineReader(names_with_digits(line for run in runs[:12] for line in run.lines), lists)
    pages = [
        [(at, line) for at, text in enumerate(run.lines) for line in reader[text]] for run in runs
    ]
    dice = die_slots(pages[:60])
    # A line that is seldom printed may not be among those, but its words still tell.
    seen = {slot for page in pages[:60] for _, line in page for slot, _ in line.numbers}
    if rare := {slot for slots in reader.slots.values() for slot in slots if is_cued(slot)} - seen:
        dice |= die_slots(pages) & rare
    stories = [story_of(run, page, dice) for run, page in zip(runs, pages, strict=True)]
    return without_tosses(stories)


def story_of(run: Run, page: Page, dice: set[Slot]) -> Story:
    beats = [beat := Beat(0, 0, "")]
    for at, (shape, numbers) in page:
        rolled = False
        for slot, value in numbers:
            if slot in dice:
                beats.append(beat := Beat(value, at, shape))
                rolled = True
            else:
                beat.claims.append((slot, value, at))
        if not rolled:
            beat.said.append((shape, at))
        if at in run.answers and (meaning := run.answers[at].meaning) in CHOICES:
            beat.choices.append((meaning, at))
    return Story(run, beats)


def is_cued(slot: Slot) -> bool:
    """Whether its words say that it is a roll."""
    cue = [word for word in slot.before if word not in words.FILLERS][-1:]
    scored = set(slot.after[:1]) & words.UNITS or re.match(words.COUNTED, " ".join(slot.after))
    return bool({*cue, *slot.after[:2]} & {"rolled"} or set(cue) & words.ROLLED) and not scored


def die_slots(pages: Sequence[Page]) -> set[Slot]:
    values = candidates(pages)
    counters = {slot for slot, found in values.items() if is_counter(found)}
    slots = [slot for slot in values if slot not in counters]
    by_label: dict[object, list[int]] = defaultdict(
        list
    )  # a die that is drawn too has a shape for each face
    for slot in slots:
        by_label[(*slot.before[-3:],) or slot] += values[slot]
    dice = {
        slot
        for slot in slots
        for found in (values[slot], by_label[(*slot.before[-3:],) or slot])
        if is_die(slot, found, after_counter=slot.previous in counters)
    }
    bare = [s for s in slots if {*values[s]} <= {*FACES} and not s.kind and not s.after]
    dice = dice or set(sorted(bare, key=lambda slot: len(values[slot]))[-1:])
    return dice - echoes(pages, dice)


def candidates(pages: Sequence[Page]) -> dict[Slot, list[int]]:
    """Each slot's values, unless it only explains the rules."""
    values: dict[Slot, list[int]] = defaultdict(list)
    places: dict[Slot, set[int]] = defaultdict(set)
    for page in pages:
        for at, line in page:
            for slot, value in line.numbers:
                values[slot].append(value)
                places[slot].add(at)
    welcome = {s for s in values if len(places[s]) == 1 and len(values[s]) == len(pages) > 9}
    return {
        slot: found
        for slot, found in values.items()
        if len(set(found)) > 1 or not is_about_rules(slot, slot in welcome)
    }


def is_counter(values: list[int]) -> bool:
    steps = [after == before + 1 for before, after in pairwise(values) if after != values[0]]
    return values[0] <= 1 and bool(steps) and all(steps) and len(values) > 1


def is_about_rules(slot: Slot, in_welcome: bool) -> bool:
    """Of a number that never changes: "if you roll a 1", or "roll (1) or hold (2)"."""
    said = set(slot.shape.split())
    is_key = re.search(words.HOLDING, slot.shape) and slot.before[-1:] != ["a"]
    is_advice = slot.before[:2] in (["roll", "a"], ["rolling", "a"]) and slot.after
    return bool(said & words.SUPPOSING or is_key or is_advice) or (
        in_welcome and "rolled" not in said
    )


def is_die(slot: Slot, values: list[int], after_counter: bool) -> bool:
    explains_1 = set(values) == {PIG_OUT} and slot.after  # A 1 ends your turn
    if slot.before[-1:] == ["a"] and not slot.kind and {*values} <= {*FACES} and not explains_1:
        return True  # It's a 4!
    if is_cued(slot):
        return (max(values) <= HIGHEST_FACE and any(values)) or slot.before[-2:] in (
            ["rolled", "a"],
            ["rolls", "a"],
        )
    if slot.kind in (*words.PLAIN_KINDS, "other") or max(values) > HIGHEST_FACE:
        return False
    if after_counter and slot.previous and is_cued(slot.previous):
        return True  # Roll 3: 5
    common = [count for count in Counter(values).values() if count > len(values) / 20]
    return len(values) >= ENOUGH_TO_TELL and len(common) >= 5 and "rolls" not in slot.before


def echoes(pages: Sequence[Page], dice: set[Slot]) -> set[Slot]:
    """The slots that only ever repeat the roll just told."""
    fresh = set()
    for page in pages:
        last: tuple[Slot | None, int, int] = (None, 0, 0)
        for at, line in page:
            for slot, value in line.numbers:
                if slot in dice:
                    if last[0] in (None, slot) or last[1] != value or at - last[2] > 3:
                        fresh.add(slot)
                    last = slot, value, at
    return dice - fresh


def without_tosses(stories: list[Story]) -> list[Story]:
    """Dice that settle who starts belong to the opening. Their lines never come up in mid-game."""
    games = [beats for _, beats in stories if len(beats) > 2 * LONGEST_TOSS]
    later = {
        shape for beats in games[:20] for beat in beats[LONGEST_TOSS:] for shape in beat.shapes
    }
    for beats in games:
        tossed = 0
        for count, beat in enumerate(beats[1:LONGEST_TOSS], 1):
            announces = words.STARTING & set(" ".join(beat.shapes - later).split())
            if announces or (games[9:] and count == tossed + 1 and beat.roll_shape not in later):
                tossed = count
        if tossed:
            beats[0].said += [said for beat in beats[1 : tossed + 1] for said in beat.said]
            del beats[1 : tossed + 1]
    return stories
