"""`expect` and `expect-rolls`: experiments that read straight along one row of dice."""

from abc import abstractmethod
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from functools import partial
from itertools import count
from typing import TypeVar

from dicegames.analysis.lab.estimates import SIMULATING, Experiment, Pieces, Tally
from dicegames.engine.dice import DICE_PER_BLOCK, FACES, block_bytes, dice_in_bytes, out_of_dice
from dicegames.engine.rules import PIG_OUT
from dicegames.tasks.parallel import parallel_map
from dicegames.tasks.progress import report_progress

T = TypeVar("T")

BLOCKS_PER_TASK = 64
MIN_DICE_FOR_WORKERS = 100_000_000


class DieExperiment(Experiment):
    dice_per_trial: int
    min_trials_for_numpy: int  # with fewer, importing it doesn't pay

    def __init__(self, seed: str | None, faces: bytes = b"") -> None:
        """With no seed, `faces` are the dice."""
        self.seed = seed
        self.faces = faces

    @abstractmethod
    def values(self, faces: bytes | bytearray) -> Sequence[int]:
        """The value of each trial that ends within these dice."""

    @abstractmethod
    def bulk_tally(self, blocks: range) -> Tally:
        """The same for whole blocks, tallied with NumPy."""

    def tally(self, values: Sequence[int]) -> Tally:
        return Tally(values)

    def carried_into(self, block: int) -> bytearray:
        """The dice of a trial that began in the block before."""
        return bytearray()

    def block_values(self, block: int) -> Sequence[int]:
        assert self.seed
        return self.values(self.carried_into(block) + dice_in_bytes(block_bytes(self.seed, block)))

    def tallies(self, stops: list[int], jobs: int | None) -> Pieces:
        left = Stops(stops)
        if self.seed is None:
            yield from self.split(self.values(self.faces), left)
            if left.next:
                raise out_of_dice(len(self.faces))
            return
        bulk = self.bulk_blocks(stops[-1])
        for task, tally in self.in_tasks(self.bulk_tally, bulk, jobs):
            yield from self.whole_or_split(task, tally, left)
        blocks = count(len(bulk))
        while left.next:
            yield from self.split(self.block_values(next(blocks)), left)

    def bulk_blocks(self, trials: int) -> range:
        """The blocks for NumPy. They stop short, as blocks differ; the plain way finishes."""
        if trials < self.min_trials_for_numpy:
            return range(0)
        return range(int(0.9999 * trials * self.dice_per_trial / DICE_PER_BLOCK))

    def in_tasks(
        self, work: Callable[[range], T], blocks: range, jobs: int | None
    ) -> Generator[tuple[range, T], None, None]:
        if not blocks:
            return
        import dicegames.analysis.lab.block_counting  # noqa: F401  (once, before any worker is forked)

        if len(blocks) * DICE_PER_BLOCK < MIN_DICE_FOR_WORKERS:
            jobs = jobs or 1
        tasks = -(-len(blocks) // BLOCKS_PER_TASK)
        yield from parallel_map(partial(run_task, work, blocks), range(tasks), jobs)

    def whole_or_split(self, blocks: range, tally: Tally, left: "Stops") -> Pieces:
        """Pass a tally on, unless a stop falls inside it: then look closer, by halves."""
        if tally.total() <= left.next:
            left.done += tally.total()
            yield tally
        elif len(blocks) == 1:
            yield from self.split(self.block_values(blocks[0]), left)
        else:
            middle = len(blocks) // 2
            front = self.bulk_tally(blocks[:middle])
            yield from self.whole_or_split(blocks[:middle], front, left)
            yield from self.whole_or_split(blocks[middle:], tally - front, left)

    def split(self, values: Sequence[int], left: "Stops") -> Pieces:
        while values and left.next:
            piece, values = values[: left.next], values[left.next :]
            left.done += len(piece)
            yield self.tally(piece)


def run_task(work: Callable[[range], T], blocks: range, number: int) -> tuple[range, T]:
    task = blocks[number * BLOCKS_PER_TASK :][:BLOCKS_PER_TASK]
    return task, work(task)


class Stops:
    def __init__(self, stops: list[int]) -> None:
        self.stops, self.done = stops, 0

    @property
    def next(self) -> int:
        """The trials until the next stop; 0 after the last."""
        return next((stop - self.done for stop in self.stops if stop > self.done), 0)


class DieValue(DieExperiment):
    command = "expect"
    dice_per_trial = 1
    min_trials_for_numpy = 8_000_000

    def values(self, faces: bytes | bytearray) -> Sequence[int]:
        return faces

    def tally(self, values: Sequence[int]) -> Tally:
        return +Tally({face: values.count(face) for face in FACES})

    def bulk_tally(self, blocks: range) -> Tally:
        from dicegames.analysis.lab.block_counting import tally_faces

        assert self.seed
        return tally_faces(self.seed, blocks)

    def mean(self, trials: int, jobs: int | None) -> float:
        """A sum is all that this needs, and is quicker than a tally."""
        if self.seed is None or trials < self.min_trials_for_numpy:
            return super().mean(trials, jobs)
        from dicegames.analysis.lab.block_counting import sum_faces

        dice = total = block = 0
        sums = self.in_tasks(partial(sum_faces, self.seed), self.bulk_blocks(trials), jobs)
        with closing(sums):
            for task, (task_dice, task_total) in sums:
                if dice + task_dice > trials:
                    break
                dice, total, block = dice + task_dice, total + task_total, task.stop
                report_progress(SIMULATING, dice / trials)
        while dice < trials:
            faces = self.block_values(block)[: trials - dice]
            dice, total, block = dice + len(faces), total + sum(faces), block + 1
        return total / trials

    def exact(self) -> float:
        return sum(FACES) / len(FACES)

    @property
    def chances(self) -> dict[int, float]:
        return dict.fromkeys(FACES, 1 / len(FACES))


class RollsToPigOut(DieExperiment):
    command = "expect-rolls"
    dice_per_trial = 6
    min_trials_for_numpy = 600_000
    CHANCE = 1 / len(FACES)

    def values(self, faces: bytes | bytearray) -> Sequence[int]:
        return [len(turn) + 1 for turn in bytes(faces).split(bytes([PIG_OUT]))[:-1]]

    def carried_into(self, block: int) -> bytearray:
        assert self.seed
        before = dice_in_bytes(block_bytes(self.seed, block - 1)) if block else bytearray()
        return before[before.rfind(PIG_OUT) + 1 :]

    def bulk_tally(self, blocks: range) -> Tally:
        from dicegames.analysis.lab.block_counting import tally_turn_lengths

        assert self.seed
        return tally_turn_lengths(self.seed, blocks, len(self.carried_into(blocks[0])))

    def exact(self) -> float:
        return 1 / self.CHANCE

    @property
    def chances(self) -> dict[int, float]:
        return {rolls: (1 - self.CHANCE) ** (rolls - 1) * self.CHANCE for rolls in range(1, 200)}
