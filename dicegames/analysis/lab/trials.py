"""Many trials of a game, in batches. Trial i is the game of seed `S@i`."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from dicegames.analysis.arrays import Array
from dicegames.analysis.lab.estimates import Experiment, Pieces, Tally
from dicegames.engine.dice import trial_seeds
from dicegames.tasks.parallel import parallel_map

DICE_PER_BATCH = 2**23
MAX_BATCH = 16_384
MIN_LOCKSTEP = 16  # games; with fewer at once the engine is as quick
DICE_PER_ENGINE_BATCH = 2**15
SEED_COST = 60  # starting a row takes as long as playing this many dice
ENGINE_COST = 150  # the engine plays a die in the time that NumPy plays this many
MIN_DICE_FOR_WORKERS = 15_000_000

Columns = dict[str, Sequence[object]]
Formatter = Callable[[list[int], Columns], str]  # from a batch's values and columns to its rows


class Batch(NamedTuple):
    values: Array  # what is being estimated, for each trial
    columns: Callable[[], Columns]  # the rest of their rows, made only if wanted


class Plan(NamedTuple):
    """How trials are batched. It never depends on the number of jobs, nor changes a result."""

    size: int
    lockstep: bool
    dice_per_game: int


class GameExperiment(Experiment):
    seed: str
    smallest_batch = 1

    @abstractmethod
    def prepare(self) -> int:
        """Do what every batch needs. Give a game's rough length, in dice."""

    @abstractmethod
    def play(self, seeds: list[str], plan: Plan) -> Batch: ...

    def plan(self, trials: int) -> Plan:
        dice = self.prepare()
        size = min(max(DICE_PER_BATCH // dice, self.smallest_batch), MAX_BATCH, trials)
        if size >= MIN_LOCKSTEP:
            return Plan(size, True, dice)
        return Plan(DICE_PER_ENGINE_BATCH // dice + 1, False, dice)

    def tallies(self, stops: list[int], jobs: int | None) -> Pieces:
        for pieces, _ in self.batches(stops, jobs, None):
            yield from pieces

    def batches(
        self, stops: list[int], jobs: int | None, formatter: Formatter | None
    ) -> Iterator[tuple[list[Tally], str]]:
        """Each batch's tallies and lines. Workers share the formatting too."""
        plan = self.plan(stops[-1])
        work = partial(self.batch, plan, stops, formatter)
        batches = -(-stops[-1] // plan.size)
        cost = SEED_COST + plan.dice_per_game * (1 if plan.lockstep else ENGINE_COST)
        if jobs is None and stops[-1] * cost < MIN_DICE_FOR_WORKERS:
            jobs = 1
        return parallel_map(work, range(batches), jobs)

    def batch(
        self, plan: Plan, stops: list[int], formatter: Formatter | None, number: int
    ) -> tuple[list[Tally], str]:
        before = number * plan.size
        trials = range(before + 1, min(before + plan.size, stops[-1]) + 1)
        seeds = trial_seeds(self.seed, trials)
        values, columns = self.play(seeds, plan)
        cuts = [0, *(stop - before for stop in stops if stop in trials[:-1]), len(trials)]
        pieces = [tally_of(values[start:end]) for start, end in pairwise(cuts)]
        if not formatter:
            return pieces, ""
        return pieces, formatter(
            (values % 2 if self.is_share else values).tolist(),
            {"trial": trials, "seed": seeds, **columns()},
        )


def tally_of(values: Array) -> Tally:
    distinct, counts = np.unique(values, return_counts=True)
    return Tally(dict(zip(distinct.tolist(), counts.tolist(), strict=True)))
