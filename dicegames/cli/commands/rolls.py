"""`roll`: problem 1 of the Pig assignment."""

from collections.abc import Iterator

from dicegames.cli.options import DiceSource, Output, argument
from dicegames.cli.parsers import whole
from dicegames.engine.dice import DiceStream, out_of_dice
from dicegames.render.lab.rolls import show_rolls
from dicegames.tasks.progress import report_progress

MAX_ROLLS = 10**9


def roll(
    *,
    count: int = argument("COUNT", "How many times, up to 1e9.", whole(1, MAX_ROLLS), 1),
    source: DiceSource,
    output: Output,
) -> None:
    """Roll a die (Pig problem 1).

    Examples:
        dicegames roll
        dicegames roll 5 --seed 42 --json
    """
    if not source.seed and len(source.faces) < count:
        raise out_of_dice(len(source.faces))
    faces = chunks(DiceStream(source.seed), count) if source.seed else [source.faces[:count]]
    show_rolls(output.stream, output.format, source.seed, count, faces)
    source.report_seed()


def chunks(row: DiceStream, count: int) -> Iterator[bytearray]:
    left = count
    while left:
        faces = row.next_chunk()[:left]
        left -= len(faces)
        yield faces
        report_progress("Rolling", 1 - left / count)
