"""The dice of many games that are played together, with one stream for each game's seed."""

from collections.abc import Sequence

import numpy as np

from dicegames.analysis.arrays import Array
from dicegames.analysis.lab.block_counting import dice_of
from dicegames.engine.dice import BLOCK_BYTES, DICE_PER_BYTE, USABLE_BYTES, stream_bytes
from dicegames.tasks.progress import keep_progress_alive

WINDOW_BYTES = 2**22  # the most to read at once, from all the streams together


class DiceStreams:
    """The dice of the games that are still in play.

    Dice are worked out ahead, by reading the same window of bytes from every stream. They lie in
    one long array, game after game. The unused dice of the game `games[i]` are
    `faces[cursor[i]:end[i]]`. Games have different numbers of them, since some bytes give no dice.
    """

    def __init__(self, seeds: Sequence[str], first_bytes: int) -> None:
        """Start a stream for each seed. `first_bytes` should be enough for most games."""
        self.seeds = seeds
        self.games = np.arange(len(seeds))  # the index in `seeds` of each game still in play
        self.window = min(first_bytes, WINDOW_BYTES // len(seeds))  # in bytes per stream
        self.offset = 0  # the bytes read so far from each stream
        self.safe_draws = 0  # every game is known to have at least this many dice left
        self.faces, self.cursor, self.end = self._read_window(seeds)

    def draw(self, wanted: Array | int = 1) -> Array:
        """Return each game's next die. Where `wanted` is false, the die is not used up."""
        while self.safe_draws == 0:
            self.safe_draws = int((self.end - self.cursor).min())
            if self.safe_draws == 0:
                self._extend()
        self.safe_draws -= 1
        faces: Array = self.faces.take(self.cursor)
        self.cursor += wanted  # true counts as 1, and false as 0
        return faces

    def keep(self, staying: Array) -> None:
        """Drop every game but those at these indexes of `games`."""
        self.games = self.games.take(staying)
        self.cursor = self.cursor.take(staying)
        self.end = self.end.take(staying)

    def _read_window(self, seeds: Sequence[str]) -> tuple[Array, Array, Array]:
        """Return the next dice of these seeds, and where each seed's dice start and end."""
        raw = b"".join(stream_bytes(seeds, self.offset, self.window))
        # A stream comes in blocks of `BLOCK_BYTES`, and a read stops short at the end of a block.
        self.offset += len(raw) // len(seeds)
        bytes_by_seed = np.frombuffer(raw, np.uint8).reshape(len(seeds), -1)
        usable_bytes = (bytes_by_seed < USABLE_BYTES).sum(axis=1, dtype=np.int32)
        lengths = DICE_PER_BYTE * usable_bytes.astype(np.intp)
        end = lengths.cumsum()
        return dice_of(raw), end - lengths, end

    def _extend(self) -> None:
        """Read another window, and put each game's new dice after its unused ones."""
        keep_progress_alive()
        self.window = min(2 * self.window, WINDOW_BYTES // len(self.games), BLOCK_BYTES)
        seeds = [self.seeds[game] for game in self.games.tolist()]
        faces, start, end = self._read_window(seeds)
        old = self.faces.tobytes()  # bytes are quicker than arrays to cut and join
        new = faces.tobytes()
        spans = np.stack([self.cursor, self.end, start, end], axis=1).tolist()
        joined = b"".join(
            old[old_start:old_end] + new[new_start:new_end]
            for old_start, old_end, new_start, new_end in spans
        )
        self.faces = np.frombuffer(joined, np.uint8)
        lengths = (self.end - self.cursor) + (end - start)
        self.end = lengths.cumsum()
        self.cursor = self.end - lengths
