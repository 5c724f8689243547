"""A career in Pig: the record, and the dice."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import fsum

from dicegames.analysis import career
from dicegames.analysis.career import Outing, Puzzle
from dicegames.analysis.pig.career import position_of
from dicegames.engine.dice import FACES
from dicegames.render.blocks import Block, Table
from dicegames.render.career import Wording, judged_totals
from dicegames.render.pig.advice import pig_reason
from dicegames.render.words import counted, points

SUSPICIOUS = 0.01


def pig_totals(outings: Sequence[Outing]) -> dict[str, object]:
    results = [outing.won for outing in outings if outing.won is not None]
    faces = {"own": career.face_counts(outings, 0), "others": career.face_counts(outings, 1)}
    return {"games": len(results), "wins": sum(results), **judged_totals(outings), "faces": faces}


def pig_results(outings: Sequence[Outing]) -> Iterator[Block]:
    finished, by_opponent = [o for o in outings if o.won is not None], defaultdict(list)
    for outing in finished:
        by_opponent[outing.opponent].append(outing)
    title = f"Pig: {counted(len(finished), 'finished game')}"
    rows = [
        record_row(*each) for each in sorted(by_opponent.items(), key=lambda each: -len(each[1]))
    ]
    rows += [record_row("All", finished)] * (len(rows) > 1)
    yield (
        Table(title, ("Against", "Games", "Won", "Luck", "Won without luck"), rows)
        if rows
        else title
    )
    if 0 < len(finished) < career.MIN_GAMES:
        yield "That is too few games for wins to say much."
    yield from dice(outings)


def record_row(opponent: str, outings: Sequence[Outing]) -> list[str]:
    wins, luck = sum(bool(o.won) for o in outings), fsum(outing.luck for outing in outings)
    judged = (
        [f"{luck:+z.1f}", f"{wins - luck:z.1f}"] if any(o.decisions for o in outings) else ["", ""]
    )
    return [opponent, str(len(outings)), str(wins), *judged]


def dice(outings: Sequence[Outing]) -> Iterator[Block]:
    sides = {"Yours": career.face_counts(outings, 0), "Theirs": career.face_counts(outings, 1)}
    rows = [
        [side, *(f"{n / (sum(counts) or 1):.1%}" for n in counts), f"{sum(counts):,}"]
        for side, counts in sides.items()
    ]
    yield Table("The dice, where a fair one gives 16.7%", ("", *map(str, FACES), "Rolls"), rows)
    if min(map(sum, sides.values())) < career.MIN_ROLLS:
        yield "There are too few rolls to tell whether the dice are even."
        return
    own, theirs = map(career.chance_as_uneven, sides.values())
    verdict = "That is unusual" if min(own, theirs) < SUSPICIOUS else "Nothing is unusual"
    often = f"as yours {own:.1%} of the time, and as theirs {theirs:.1%}"
    yield f"{verdict}: a fair die is as uneven {often}."


def fine_points(loss: float) -> str:
    return f"{100 * loss:.3f} points" if loss < 0.001 else f"{points(loss)} points"


def example(puzzle: Puzzle) -> str:
    return pig_reason(position_of(puzzle))


WORDING = Wording("Pig", "Points", 100, fine_points, pig_totals, pig_results, example)
