"""The rows of dice of many games that are played in lockstep."""

from collections.abc import Sequence

import numpy as np

from dicegames.analysis.arrays import Array
from dicegames.analysis.lab.block_counting import dice_of
from dicegames.engine.dice import BLOCK_BYTES, USABLE_BYTES, stream_bytes
from dicegames.tasks.progress import keep_progress_alive

WINDOW_BYTES = 2**22  # of all the rows together


class DiceStreams:
    """The dice of the games still in play, drawn a window at a time."""

    def __init__(self, seeds: Sequence[str], first_bytes: int) -> None:
        self.seeds = seeds
        self.games = np.arange(len(seeds))
        self.window = min(first_bytes, WINDOW_BYTES // len(seeds))
        self.offset = 0
        self.assured = 0  # dice that every game is known to have left
        self.faces, self.cursor, self.end = self._next_window(seeds)

    def _next_window(self, seeds: Sequence[str]) -> tuple[Array, Array, Array]:
        raw = b"".join(stream_bytes(seeds, self.offset, self.window))
        self.offset += len(raw) // len(seeds)
        usable = np.frombuffer(raw, np.uint8).reshape(len(seeds), -1) < USABLE_BYTES
        lengths = 3 * usable.sum(axis=1, dtype=np.int32).astype(np.intp)
        end = lengths.cumsum()
        return dice_of(raw), end - lengths, end

    def _extend(self) -> None:
        keep_progress_alive()
        self.window = min(2 * self.window, WINDOW_BYTES // len(self.games), BLOCK_BYTES)
        faces, start, end = self._next_window([self.seeds[game] for game in self.games.tolist()])
        spans = np.stack([self.cursor, self.end, start, end], axis=1).tolist()
        old, new = self.faces.tobytes(), faces.tobytes()
        self.faces = np.frombuffer(b"".join(old[a:b] + new[c:d] for a, b, c, d in spans), np.uint8)
        lengths = self.end - self.cursor + end - start
        self.end = lengths.cumsum()
        self.cursor = self.end - lengths

    def draw(self, wanted: Array | int = 1) -> Array:
        """Each game's next die. Only the games that want it use it up."""
        while not self.assured:
            self.assured = int((self.end - self.cursor).min())
            if not self.assured:
                self._extend()
        self.assured -= 1
        faces: Array = self.faces.take(self.cursor)
        self.cursor += wanted
        return faces

    def keep(self, staying: Array) -> None:
        self.games, self.cursor, self.end = taken(staying, self.games, self.cursor, self.end)


def taken(indexes: Array, *arrays: Array) -> list[Array]:
    return [array.take(indexes) for array in arrays]
