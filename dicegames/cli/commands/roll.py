"""`roll`, which is problem 1 of the Pig assignment.

The dice come from `DiceStream` in `engine/dice.py`.
"""

from collections.abc import Iterable, Iterator

from dicegames.cli.output import Output
from dicegames.cli.parsing.dice_source import DiceSource
from dicegames.cli.parsing.options import argument
from dicegames.cli.parsing.parsers import whole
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
    chunks: Iterable[bytes | bytearray]
    if source.seed:
        chunks = first_dice(DiceStream(source.seed), count)
    elif len(source.faces) >= count:
        chunks = [source.faces[:count]]
    else:
        raise out_of_dice(len(source.faces))
    show_rolls(output.stream, output.format, source.seed, count, chunks)
    source.report_seed()


def first_dice(dice: DiceStream, count: int) -> Iterator[bytearray]:
    """Yield the first `count` dice of a stream, in chunks, and report the progress."""
    left = count
    while left > 0:
        faces = dice.next_chunk()[:left]
        left -= len(faces)
        yield faces
        report_progress("Rolling", 1 - left / count)
