"""`stats` in words and as data."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from math import fsum
from typing import NamedTuple

from dicegames.analysis import career
from dicegames.analysis.career import Outing, Puzzle
from dicegames.engine.text import listed, printable
from dicegames.render.blocks import Block, Commands
from dicegames.render.data import csv_rows
from dicegames.render.words import command_line, counted, when

HABITS_SHOWN = 3
RECENT_SHOWN = 5
COLUMNS = (
    "file",
    "played",
    "game",
    "opponent",
    "won",
    "rounds",
    "net",
    "decisions",
    "own_errors",
    "luck",
)


class Entry(NamedTuple):
    file: str
    played: float
    game: str
    outing: Outing


class Wording(NamedTuple):
    """How one game's career is told."""

    title: str
    unit: str  # of a loss, on a figure's axis
    scale: float  # from a loss to that unit
    loss: Callable[[float], str]
    totals: Callable[[Sequence[Outing]], dict[str, object]]
    results: Callable[[Sequence[Outing]], Iterator[Block]]
    example: Callable[[Puzzle], str]


def judged_totals(outings: Sequence[Outing]) -> dict[str, object]:
    return {
        "decisions": sum(outing.decisions for outing in outings),
        "own_errors": fsum(outing.own_errors for outing in outings),
        "luck": fsum(outing.luck for outing in outings),
    }


def entries_csv(entries: Sequence[Entry]) -> str:
    rows = (
        [printable(file), when(played), game, *(getattr(outing, column) for column in COLUMNS[3:])]
        for file, played, game, outing in entries
    )
    return csv_rows(COLUMNS, rows)


def career_report(
    entries: Sequence[Entry], wording: Wording, anchors: Mapping[str, float], program: str
) -> Iterator[Block]:
    outings = [entry.outing for entry in entries]
    yield from wording.results(outings)
    yield from skill(outings, wording, anchors)
    for slips in career.grouped(outings, "habit")[:HABITS_SHOWN]:
        cost, worst = fsum(slip.cost for slip in slips), max(slips, key=lambda slip: slip.cost)
        house = f" That was with {worst.puzzle.house}." * bool(worst.puzzle.house)
        yield (
            f"You {worst.habit}: {counted(len(slips), 'time')}, costing {wording.loss(cost)}. "
            f"{wording.example(worst.puzzle)}{house}"
        )
    lines = []
    for file, played, _, outing in entries[: -RECENT_SHOWN - 1 : -1]:
        lost = f", mistakes cost {wording.loss(outing.own_errors)}" * bool(outing.decisions)
        command = (
            ["review", file, *["--seat", str(outing.seat + 1)] * bool(outing.seat)]
            if outing.decisions
            else ["replay", file]
        )
        lines.append((f"{when(played)}  {outing.summary}{lost}", command_line([program, *command])))
    yield Commands("Recent games", lines)


def skill(
    outings: Sequence[Outing], wording: Wording, anchors: Mapping[str, float]
) -> Iterator[str]:
    decisions, rate = sum(outing.decisions for outing in outings), career.error_rate(outings)
    told = f"You lose {wording.loss(rate)} per decision, over {decisions:,}"
    if decisions < career.MIN_DECISIONS:
        yield f"{told}: too few to name a level, which takes {career.MIN_DECISIONS}."
    else:
        limits = zip(career.LEVEL_NAMES, anchors.items(), strict=False)
        scale = listed(
            [f"{level} up to {wording.loss(most)} ({name})" for level, (name, most) in limits]
        )
        yield f"Level: {career.level_of(rate, anchors.values())}. {told}."
        yield f"The levels are {scale}."
    if not (trend := career.trend_of(outings)):
        yield f"There are too few games to see a trend, which takes {career.MIN_GAMES}."
        return
    earlier, later, clear = trend
    verdict = ("improving" if later < earlier else "slipping") if clear else "no clear change"
    change = f"from {wording.loss(earlier)} to {wording.loss(later)} per decision"
    yield f"Trend: {verdict}, {change} between your earlier games and your later ones."
