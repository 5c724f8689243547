"""Seeds, and the endless stream of dice that each one names. A seed's dice must never change.

The stream is made in numbered blocks. A block's bytes are the SHAKE-128 hash of its number and the
seed. A byte below 216, written in base 6, gives three dice. `docs/scripting.md` has the recipe.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from hashlib import shake_128
from itertools import chain

from dicegames.engine.errors import DiceGamesError, check_whole
from dicegames.engine.text import quoted

SIDES = 6
FACES = range(1, SIDES + 1)
BLOCK_BYTES = 65_536
DICE_PER_BYTE = 3
USABLE_BYTES = 216  # 6 × 6 × 6. The other bytes are skipped, so that no face is favoured
SKIPPED_BYTES = bytes(range(USABLE_BYTES, 256))
# Three tables for `bytes.translate`, which give each byte's first, second and third die.
DICE_OF_BYTE = [bytes(byte // place % 6 + 1 for byte in range(256)) for place in (36, 6, 1)]
DICE_PER_BLOCK = DICE_PER_BYTE * BLOCK_BYTES * USABLE_BYTES // 256  # on average
FIRST_CHUNK_BYTES = 64
MAX_SEED_LENGTH = 200
# A seed is a stem, and then any trial numbers, as in "42@7". Those don't count towards its
# length, so that every trial of a seed is a seed too.
STEM_AND_TRIALS = rf"(.{{1,{MAX_SEED_LENGTH}}}?)((?:@[0-9]{{1,10}}){{0,20}})"
FORMULA_SIGNS = ("=", "+", "-", "@")  # a spreadsheet would run a seed that starts with one


def normalize_seed(seed: int | str) -> str:
    """Return a seed's one spelling: trimmed, in Unicode's NFC form, and with "+007" as "7"."""
    if isinstance(seed, Iterable) and not isinstance(seed, str | bytes):
        raise ValueError(f"{quoted(seed)} is no seed: give a number or text, and not the dice")
    text = unicodedata.normalize("NFC", str(seed).strip())
    parts = re.fullmatch(STEM_AND_TRIALS, text)
    if not parts or not text.isprintable():
        raise ValueError(f"{quoted(seed)} is not 1 to {MAX_SEED_LENGTH} printable characters")
    stem, trials = parts.groups()
    if re.fullmatch("[+-]?[0-9]+", stem):
        return f"{int(stem)}{trials}"
    if stem.startswith(FORMULA_SIGNS):
        raise ValueError(f"{quoted(seed)} is no seed: only an integer may start with =, +, - or @")
    return text


def random_seed() -> str:
    """Return a short seed. It comes from `random`, so that `random.seed()` repeats it."""
    import random

    return str(random.randrange(10**9))


def trial_seeds(seed: str, trials: Iterable[int]) -> list[str]:
    """Return the seed of each numbered trial: trial 7 of seed 42 has the seed "42@7"."""
    return [f"{seed}@{trial}" for trial in trials]


def stream_bytes(seeds: Iterable[str], offset: int, size: int) -> list[bytes]:
    """Return `size` bytes of each seed's stream from `offset`, or fewer if the block ends first."""
    block, start = divmod(offset, BLOCK_BYTES)
    stop = min(start + size, BLOCK_BYTES)
    label = f"dicegames:{block}:"
    return [shake_128((label + seed).encode()).digest(stop)[start:] for seed in seeds]


def block_bytes(seed: str, block: int) -> bytes:
    """Return one whole block of a seed's stream."""
    return stream_bytes([seed], block * BLOCK_BYTES, BLOCK_BYTES)[0]


def dice_in_bytes(raw: bytes) -> bytearray:
    """Return the faces that some bytes of a stream give, in order."""
    usable = raw.translate(None, SKIPPED_BYTES)
    faces = bytearray(DICE_PER_BYTE * len(usable))
    for place, die_of_byte in enumerate(DICE_OF_BYTE):
        faces[place::DICE_PER_BYTE] = usable.translate(die_of_byte)
    return faces


class DiceStream(Iterator[int]):
    """A seed's dice, in order. Unlike a generator it can be copied and pickled."""

    def __init__(self, seed: str) -> None:
        self._seed = seed
        self._offset = 0  # the bytes used so far
        self._faces: Iterator[int] = iter(())  # what is left of the last chunk

    def __next__(self) -> int:
        face = next(self._faces, None)
        while face is None:
            self._faces = iter(self.next_chunk())
            face = next(self._faces, None)
        return face

    def next_chunk(self) -> bytearray:
        """Work out the next dice, many at once, and return them."""
        # A short game needs only a few bytes, so chunks start small and grow fivefold.
        size = FIRST_CHUNK_BYTES + 4 * self._offset
        raw = stream_bytes([self._seed], self._offset, size)[0]
        self._offset += len(raw)
        return dice_in_bytes(raw)


def seeded_dice(seed: str) -> Iterator[int]:
    """Return the dice of `DiceStream(seed)`, in a form that is quicker but can't be copied."""
    chunks = iter(DiceStream(seed).next_chunk, None)  # This calls `next_chunk` again and again.
    return chain.from_iterable(chunks)


def out_of_dice(count: int) -> DiceGamesError:
    """Return the error for a game that needs more than the `count` dice that were supplied."""
    return DiceGamesError(f"the dice ran out: more are needed than the {count:,} supplied")


def supplied_dice(faces: Iterable[int]) -> Iterator[int]:
    """Yield given dice in place of a seed's, checking each. Running out of them is an error."""
    count = 0
    for count, face in enumerate(faces, 1):
        yield check_whole(f"die {count}", face, 1, SIDES)
    raise out_of_dice(count)
