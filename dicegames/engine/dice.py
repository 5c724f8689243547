"""Seeds, and the endless row of dice that each one names. This row must never change."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from hashlib import shake_128

from dicegames.engine.errors import DiceGamesError, check_whole
from dicegames.engine.text import quoted

FACES = range(1, 7)
BLOCK_BYTES = 65_536
USABLE_BYTES = 216  # three dice; the other bytes are skipped so that no face is favoured
SKIPPED_BYTES = bytes(range(USABLE_BYTES, 256))
DICE_OF_BYTE = [bytes(b // place % 6 + 1 for b in range(256)) for place in (36, 6, 1)]
DICE_PER_BLOCK = 3 * BLOCK_BYTES * USABLE_BYTES // 256  # on average
MAX_SEED_LENGTH = 200


def normalize_seed(seed: int | str) -> str:
    """The one spelling of a seed: trimmed, NFC, and without an integer's `+` or leading zeros."""
    if isinstance(seed, Iterable) and not isinstance(seed, str | bytes):
        raise ValueError(f"{quoted(seed)} is no seed: give a number or text, and not the dice")
    text = unicodedata.normalize("NFC", str(seed).strip())
    # Trial numbers don't count towards the length, so every seed's trials are seeds too.
    parts = re.fullmatch(rf"(.{{1,{MAX_SEED_LENGTH}}}?)((?:@[0-9]{{1,10}}){{0,20}})", text)
    if not parts or not text.isprintable():
        raise ValueError(f"{quoted(seed)} is not 1 to {MAX_SEED_LENGTH} printable characters")
    stem, trials = parts.groups()
    if re.fullmatch("[+-]?[0-9]+", stem):
        return f"{int(stem)}{trials}"
    if stem[0] in "=+-@":
        raise ValueError(f"{quoted(seed)} is no seed: only an integer may start with =, +, - or @")
    return text


def random_seed() -> str:
    """A short seed from `random`, so that `random.seed()` repeats it."""
    import random

    return str(random.randrange(10**9))


def trial_seeds(seed: str, trials: Iterable[int]) -> list[str]:
    return [f"{seed}@{trial}" for trial in trials]


def stream_bytes(seeds: Iterable[str], offset: int, size: int) -> list[bytes]:
    """Up to `size` bytes of each seed's row from `offset`, stopping at the end of that block."""
    block, start = divmod(offset, BLOCK_BYTES)
    stop = min(start + size, BLOCK_BYTES)
    label = f"dicegames:{block}:"
    return [shake_128((label + seed).encode()).digest(stop)[start:] for seed in seeds]


def block_bytes(seed: str, block: int) -> bytes:
    return stream_bytes([seed], block * BLOCK_BYTES, BLOCK_BYTES)[0]


def dice_in_bytes(raw: bytes) -> bytearray:
    """The dice that some bytes of a row give, a face per byte."""
    usable = raw.translate(None, SKIPPED_BYTES)
    faces = bytearray(3 * len(usable))
    for place, die_of_byte in enumerate(DICE_OF_BYTE):
        faces[place::3] = usable.translate(die_of_byte)
    return faces


class DiceStream(Iterator[int]):
    """A seed's dice, in order. Unlike a generator it can be copied and pickled."""

    def __init__(self, seed: str) -> None:
        self._seed = seed
        self._offset = 0
        self._faces: Iterator[int] = iter(())

    def __next__(self) -> int:
        while not (face := next(self._faces, 0)):
            self._faces = iter(self.next_chunk())
        return face

    def next_chunk(self) -> bytearray:
        """The next dice not yet worked out, many at once."""
        # A short game needs only a few bytes, which cost far less than a block.
        [raw] = stream_bytes([self._seed], self._offset, 64 + 4 * self._offset)
        self._offset += len(raw)
        return dice_in_bytes(raw)


def out_of_dice(count: int) -> DiceGamesError:
    return DiceGamesError(f"the dice ran out: more are needed than the {count:,} supplied")


def supplied_dice(faces: Iterable[int]) -> Iterator[int]:
    """Given dice in place of a seed's. Running out is an error."""
    count = 0
    for count, face in enumerate(faces, 1):
        yield check_whole(f"die {count}", face, 1, 6)
    raise out_of_dice(count)
