"""The fast forms of `engine/estimates.py`, for long runs of `expect` and `expect-rolls`.

A seed's stream comes in numbered blocks, which can be worked out in any order. A long run tallies
most of its blocks with NumPy, shared among processes, and the last few in plain Python. A stop is
a number of trials after which an estimate is taken, so no piece of the results may run past one.
"""

from abc import abstractmethod
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from functools import partial
from typing import TypeVar

from dicegames.analysis.lab.estimates import SIMULATING, Experiment, Pieces, Tally, TallyPiece
from dicegames.engine.dice import (
    DICE_PER_BLOCK,
    FACES,
    SIDES,
    block_bytes,
    dice_in_bytes,
    out_of_dice,
)
from dicegames.engine.rules import PIG_OUT
from dicegames.tasks.parallel import parallel_map
from dicegames.tasks.progress import report_progress

Result = TypeVar("Result")

BLOCKS_PER_TASK = 64
MIN_DICE_FOR_WORKERS = 100_000_000  # with fewer dice, starting worker processes doesn't pay
BULK_SHARE = 0.9999  # blocks vary in their number of dice, so NumPy aims a little short
PIG_OUT_CHANCE = 1 / SIDES
LONGEST_TURN = 199  # in rolls. The chance of any longer turn is below 1e-15


class StopCounter:
    """Keeps count of the trials that are done, on the way through a list of stops."""

    def __init__(self, stops: list[int]) -> None:
        self.stops = stops
        self.done = 0

    @property
    def until_stop(self) -> int:
        """The number of trials before the next stop, or 0 once the last is reached."""
        for stop in self.stops:
            if stop > self.done:
                return stop - self.done
        return 0

    @property
    def finished(self) -> bool:
        return self.until_stop == 0


class DieExperiment(Experiment):
    """An experiment in which each trial takes its dice from where the last one left off."""

    dice_per_trial: int  # on average
    min_trials_for_numpy: int  # with fewer trials, importing NumPy doesn't pay

    def __init__(self, seed: str | None, faces: bytes = b"") -> None:
        """Use the seed's dice or, if there is no seed, the given faces."""
        self.seed = seed
        self.faces = faces

    @abstractmethod
    def values(self, faces: bytes | bytearray) -> Sequence[int]:
        """Return the value of each trial that ends within these dice."""

    @abstractmethod
    def bulk_tally(self, blocks: range) -> Tally:
        """Tally the trials that end within these blocks, using NumPy."""

    def tally(self, values: Sequence[int]) -> Tally:
        """Count how often each value occurs."""
        return Tally(values)

    def carried_into(self, block: int) -> bytearray:
        """Return the dice of a trial that the block before left unfinished. By default, none."""
        return bytearray()

    def block_dice(self, block: int) -> bytearray:
        """Return the faces in one block of the seed's stream."""
        assert self.seed
        return dice_in_bytes(block_bytes(self.seed, block))

    def block_values(self, block: int) -> Sequence[int]:
        """Return the value of each trial that ends within this block."""
        return self.values(self.carried_into(block) + self.block_dice(block))

    def pieces(self, stops: list[int], jobs: int | None) -> Pieces:
        counter = StopCounter(stops)
        if self.seed is None:
            yield from self.split_values(self.values(self.faces), counter)
            if not counter.finished:
                raise out_of_dice(len(self.faces))
            return
        bulk = self.bulk_blocks(stops[-1])
        for blocks, tally in map_over_blocks(self.bulk_tally, bulk, jobs):
            yield from self.split_tally(blocks, tally, counter)
        block = bulk.stop
        while not counter.finished:
            yield from self.split_values(self.block_values(block), counter)
            block += 1

    def bulk_blocks(self, trials: int) -> range:
        """Return the blocks for NumPy: none for a short run, and nearly all for a long one."""
        if trials < self.min_trials_for_numpy:
            return range(0)
        return range(int(BULK_SHARE * trials * self.dice_per_trial / DICE_PER_BLOCK))

    def split_tally(self, blocks: range, tally: Tally, counter: StopCounter) -> Pieces:
        """Yield the tally of these blocks, in pieces that run past no stop.

        A tally has lost the order of its trials. So if a stop falls inside it, the blocks are
        halved until the one with the stop is found, and that one is read trial by trial.
        """
        if tally.total() <= counter.until_stop:
            counter.done += tally.total()
            yield TallyPiece(tally)
        elif len(blocks) == 1:
            yield from self.split_values(self.block_values(blocks[0]), counter)
        else:
            middle = len(blocks) // 2
            first_half = self.bulk_tally(blocks[:middle])
            yield from self.split_tally(blocks[:middle], first_half, counter)
            yield from self.split_tally(blocks[middle:], tally - first_half, counter)

    def split_values(self, values: Sequence[int], counter: StopCounter) -> Pieces:
        """Yield these trials in pieces that run past no stop. Drop any beyond the last stop."""
        while values and not counter.finished:
            size = min(counter.until_stop, len(values))
            counter.done += size
            yield TallyPiece(self.tally(values[:size]))
            values = values[size:]


def map_over_blocks(
    work: Callable[[range], Result], blocks: range, jobs: int | None
) -> Generator[tuple[range, Result], None, None]:
    """Cut the blocks into tasks. Yield each task's blocks, in order, with `work` done on them."""
    if not blocks:
        return
    # Import NumPy before any worker is forked, so that they needn't each import it.
    import dicegames.analysis.lab.block_counting  # noqa: F401

    # `jobs` is None unless the user chose a number of processes, and None means one for each core.
    if jobs is None and len(blocks) * DICE_PER_BLOCK < MIN_DICE_FOR_WORKERS:
        jobs = 1
    starts = range(0, len(blocks), BLOCKS_PER_TASK)
    yield from parallel_map(partial(run_task, work, blocks), starts, jobs)


def run_task(work: Callable[[range], Result], blocks: range, start: int) -> tuple[range, Result]:
    """Do the work on one task's blocks, from index `start`. Return them with the result."""
    task_blocks = blocks[start : start + BLOCKS_PER_TASK]
    return task_blocks, work(task_blocks)


class DieValue(DieExperiment):
    """A trial rolls one die, and its value is the face."""

    command = "expect"
    dice_per_trial = 1
    min_trials_for_numpy = 8_000_000

    def values(self, faces: bytes | bytearray) -> Sequence[int]:
        return faces

    def tally(self, values: Sequence[int]) -> Tally:
        """Count one face at a time, which is much quicker for bytes than counting each value."""
        counts = {face: values.count(face) for face in FACES}
        return Tally({face: count for face, count in counts.items() if count > 0})

    def bulk_tally(self, blocks: range) -> Tally:
        from dicegames.analysis.lab.block_counting import tally_faces

        assert self.seed
        return tally_faces(self.seed, blocks)

    def mean(self, trials: int, jobs: int | None) -> float:
        """Return the mean face. A long run only adds the dice up, which is quicker than a tally."""
        if self.seed is None or trials < self.min_trials_for_numpy:
            return super().mean(trials, jobs)
        from dicegames.analysis.lab.block_counting import sum_faces

        dice = 0
        total = 0
        next_block = 0
        sums = map_over_blocks(partial(sum_faces, self.seed), self.bulk_blocks(trials), jobs)
        with closing(sums):  # which stops any workers
            for blocks, summed in sums:
                if dice + summed.dice > trials:
                    break
                dice += summed.dice
                total += summed.total
                next_block = blocks.stop
                report_progress(SIMULATING, dice / trials)
        while dice < trials:
            faces = self.block_values(next_block)[: trials - dice]
            dice += len(faces)
            total += sum(faces)
            next_block += 1
        return total / trials

    def exact(self) -> float:
        return sum(FACES) / SIDES

    @property
    def chances(self) -> dict[int, float]:
        return dict.fromkeys(FACES, 1 / SIDES)


class RollsToPigOut(DieExperiment):
    """A trial is a turn that rolls until it gets a 1, and its value is the number of rolls."""

    command = "expect-rolls"
    dice_per_trial = 6
    min_trials_for_numpy = 600_000

    def values(self, faces: bytes | bytearray) -> Sequence[int]:
        turns = bytes(faces).split(bytes([PIG_OUT]))
        turns.pop()  # what follows the last 1 is unfinished
        return [len(turn) + 1 for turn in turns]  # the 1 counts as a roll too

    def carried_into(self, block: int) -> bytearray:
        """Return the dice that follow the last 1 of the block before."""
        if block == 0:
            return bytearray()
        before = self.block_dice(block - 1)
        return before[before.rfind(PIG_OUT) + 1 :]

    def bulk_tally(self, blocks: range) -> Tally:
        from dicegames.analysis.lab.block_counting import tally_turn_lengths

        assert self.seed
        return tally_turn_lengths(self.seed, blocks, len(self.carried_into(blocks[0])))

    def exact(self) -> float:
        return 1 / PIG_OUT_CHANCE

    @property
    def chances(self) -> dict[int, float]:
        """The chance of each length. A turn of n rolls is n - 1 safe ones, and then a 1."""
        return {
            rolls: (1 - PIG_OUT_CHANCE) ** (rolls - 1) * PIG_OUT_CHANCE
            for rolls in range(1, LONGEST_TURN + 1)
        }
