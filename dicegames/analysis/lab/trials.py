"""Play many trials of a game, in batches. Trial i of seed S is the game of seed `S@i`.

A large batch is played in lockstep, which means all its games at once, in NumPy arrays. A small
one is played a game at a time by the engine. Both ways give the same results. A stop is a number
of trials after which an estimate is taken, so a batch's results are cut into pieces at each stop.
"""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from dicegames.analysis.arrays import Array
from dicegames.analysis.lab.estimates import Experiment, Pieces, Tally, TallyPiece
from dicegames.engine.dice import trial_seeds
from dicegames.tasks.parallel import parallel_map

DICE_PER_BATCH = 2**23
MAX_BATCH = 16_384  # games
MIN_LOCKSTEP = 16  # games; with fewer at once the engine is as quick
DICE_PER_ENGINE_BATCH = 2**15
# These three are times, in units of what one die takes in lockstep.
SEED_COST = 60  # to start a seed's stream of dice
ENGINE_COST = 150  # for the engine to play one die
MIN_COST_FOR_WORKERS = 15_000_000  # for a shorter run, starting worker processes doesn't pay

Columns = dict[str, Sequence[object]]  # by name, each with an entry for every trial
Formatter = Callable[[list[int], Columns], str]  # makes lines of a batch's values and columns


class Batch(NamedTuple):
    """The results of some games. Each array has an entry for every game."""

    values: Array  # the numbers whose mean is being estimated
    columns: Callable[[], Columns]  # makes what `--each` prints, which is usually not wanted
    lengths: Array | None = None  # the turns that each game took, if the values are wins and losses

    def piece(self, start: int, end: int) -> TallyPiece:
        """Tally the games from index `start` up to `end`."""
        values = tally_of(self.values[start:end])
        if self.lengths is None:
            return TallyPiece(values)
        return TallyPiece(values, tally_of(self.lengths[start:end]))


class BatchSummary(NamedTuple):
    """What is kept of a batch, and sent back if a worker played it."""

    pieces: list[TallyPiece]
    lines: str  # one for each trial, or nothing if they weren't asked for


class BatchPlan(NamedTuple):
    """How trials are batched. It never depends on the number of jobs, nor changes a result."""

    size: int  # the games in a batch
    lockstep: bool
    dice_per_game: int  # roughly

    @property
    def cost_per_game(self) -> int:
        """The rough time that a game takes, in units of one die in lockstep."""
        cost_per_die = 1 if self.lockstep else ENGINE_COST
        return SEED_COST + self.dice_per_game * cost_per_die


class GameExperiment(Experiment):
    """An experiment in which each trial is a game with a seed of its own."""

    seed: str
    smallest_batch = 1  # however long the games are

    @abstractmethod
    def prepare(self) -> int:
        """Do the work that all batches share, and return a game's rough length in dice."""

    @abstractmethod
    def play(self, seeds: list[str], plan: BatchPlan) -> Batch:
        """Play the game of each seed."""

    def plan(self, trials: int) -> BatchPlan:
        """Prepare for this many trials, and decide how to batch them."""
        dice_per_game = self.prepare()
        size = max(DICE_PER_BATCH // dice_per_game, self.smallest_batch)
        size = min(size, MAX_BATCH, trials)
        if size >= MIN_LOCKSTEP:
            return BatchPlan(size, lockstep=True, dice_per_game=dice_per_game)
        size = DICE_PER_ENGINE_BATCH // dice_per_game + 1
        return BatchPlan(size, lockstep=False, dice_per_game=dice_per_game)

    def pieces(self, stops: list[int], jobs: int | None) -> Pieces:
        for summary in self.batches(stops, jobs, formatter=None):
            yield from summary.pieces

    def batches(
        self, stops: list[int], jobs: int | None, formatter: Formatter | None
    ) -> Iterator[BatchSummary]:
        """Play the trials up to the last stop, and give each batch's summary in order.

        Any formatter is run where the batch is played, so that workers share that work too.
        """
        trials = stops[-1]
        plan = self.plan(trials)
        # `jobs` is None unless the user chose a number of processes. None means one for each core.
        if jobs is None and trials * plan.cost_per_game < MIN_COST_FOR_WORKERS:
            jobs = 1
        run_batch = partial(self.run_batch, plan, stops, formatter)
        return parallel_map(run_batch, range(0, trials, plan.size), jobs)

    def run_batch(
        self, plan: BatchPlan, stops: list[int], formatter: Formatter | None, trials_before: int
    ) -> BatchSummary:
        """Play and summarize the batch that follows the first `trials_before` trials."""
        last_trial = min(trials_before + plan.size, stops[-1])
        trials = range(trials_before + 1, last_trial + 1)  # they are numbered from 1
        seeds = trial_seeds(self.seed, trials)
        batch = self.play(seeds, plan)
        cuts = [stop - trials_before for stop in stops if trials_before < stop < last_trial]
        pieces = [batch.piece(start, end) for start, end in pairwise([0, *cuts, len(trials)])]
        if formatter is None:
            return BatchSummary(pieces, "")
        columns: Columns = {"trial": trials, "seed": seeds, **batch.columns()}
        return BatchSummary(pieces, formatter(batch.values.tolist(), columns))


def tally_of(values: Array) -> Tally:
    """Count how often each value occurs."""
    distinct, counts = np.unique(values, return_counts=True)
    return Tally(dict(zip(distinct.tolist(), counts.tolist(), strict=True)))
