"""From a tally of trials to an estimate, and how far to trust it."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Generator
from contextlib import closing
from math import sqrt
from typing import NamedTuple

from dicegames.tasks.progress import report_progress

SIMULATING = "Simulating"
ROUND_NUMBERS = [lead * 10**power for power in range(12) for lead in (1, 2, 5)]
Z_95 = 1.959963984540054
MIN_TRIALS = 30  # for the mean to be near enough to normal
MIN_UNUSUAL = 10  # trials that differ from the commonest value

Tally = Counter[int]  # how many trials gave each value
Pieces = Generator[Tally, None, None]


class Estimate(NamedTuple):
    trials: int
    estimate: float
    standard_error: float | None  # None for a single trial
    interval: tuple[float, float] | None


class Experiment(ABC):
    """Something to try many times. `command` and `settings` tell its runs apart."""

    command: str
    seed: str | None
    is_share = False  # it tallies twice each game's length, plus 1 for a win
    broke_below: int | None = None

    @property
    def settings(self) -> dict[str, object]:
        return {}

    @abstractmethod
    def tallies(self, stops: list[int], jobs: int | None) -> Pieces:
        """Tally the trials up to the last stop, in order, in pieces that never span a stop."""

    def mean(self, trials: int, jobs: int | None) -> float:
        """The estimate alone."""
        return gather(self, self.tallies([trials], jobs), [trials]).result.estimate

    def exact(self) -> float | None:
        """The true mean, where it can be computed."""
        return sum(v * chance for v, chance in self.chances.items()) if self.chances else None

    @property
    @abstractmethod
    def chances(self) -> dict[int, float] | None:
        """The true chance of each value, where it can be computed."""


class Simulation(NamedTuple):
    experiment: Experiment
    tally: Tally
    convergence: list[Estimate]
    lengths: Tally  # of the games, for a share of wins

    @property
    def result(self) -> Estimate:
        return self.convergence[-1]

    @property
    def spread(self) -> tuple[Tally, dict[int, float] | None]:
        """What a histogram shows, and its exact chances. Won and lost would make a poor one."""
        if self.experiment.is_share:
            return self.lengths, None
        return self.tally, self.experiment.chances

    @property
    def doubt(self) -> str | None:
        """Why the interval can't be trusted, if it can't. Wilson's needs no such care."""
        if self.experiment.is_share or not self.result.interval:
            return None
        if self.result.trials < MIN_TRIALS:
            return "too few"
        return "too alike" if self.result.trials - max(self.tally.values()) < MIN_UNUSUAL else None


def estimate_of(tally: Tally, is_share: bool = False) -> Estimate:
    # Whole-number sums, so that the order of adding can't change the result.
    trials = tally.total()
    total = sum(value * count for value, count in tally.items())
    mean = total / trials
    if trials == 1:
        return Estimate(trials, mean, None, None)
    squares = sum(value * value * count for value, count in tally.items())
    error = sqrt((trials * squares - total * total) / (trials * trials * (trials - 1)))
    interval = wilson(mean, trials) if is_share else (mean - Z_95 * error, mean + Z_95 * error)
    return Estimate(trials, mean, error, interval)


def wilson(share: float, trials: int) -> tuple[float, float]:
    pull = Z_95**2 / trials
    middle = (share + pull / 2) / (1 + pull)
    reach = Z_95 * sqrt((share * (1 - share) + pull / 4) / trials) / (1 + pull)
    return 0.0 if share == 0 else middle - reach, 1.0 if share == 1 else middle + reach


def milestones(trials: int) -> list[int]:
    """1, 2, 5, 10, 20, 50 and so on, ending with `trials`."""
    return [*(step for step in ROUND_NUMBERS if step < trials), trials]


def gather(experiment: Experiment, pieces: Pieces, stops: list[int]) -> Simulation:
    """Add up the pieces, taking an estimate at each stop."""
    tally, lengths = Tally(), Tally()
    convergence = []
    done = 0
    report_progress(SIMULATING, 0)
    with closing(pieces):  # which stops any workers, however this ends
        for piece in pieces:
            for key, count in piece.items():
                length, value = divmod(key, 2) if experiment.is_share else (0, key)
                tally[value] += count
                lengths[length] += count
            done += piece.total()
            report_progress(SIMULATING, done / stops[-1])
            if done in stops:
                convergence.append(estimate_of(tally, experiment.is_share))
    assert done == stops[-1]
    return Simulation(experiment, tally, convergence, lengths)


def broke_chance(weights: dict[int, float] | Tally, below: int) -> float:
    return sum(weight for value, weight in weights.items() if value < below) / sum(weights.values())
