"""Turn the trials of an experiment into an estimate of their mean, with a 95% interval.

Each trial gives a whole number, its value. A tally counts how many trials gave each value. A stop
is a number of trials after which an estimate is taken. An experiment delivers its trials in
pieces, and no piece runs past a stop.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Generator
from contextlib import closing
from math import sqrt
from typing import NamedTuple

from dicegames.tasks.progress import report_progress

SIMULATING = "Simulating"
ROUND_NUMBERS = [lead * 10**power for power in range(12) for lead in (1, 2, 5)]
Z_95 = 1.959963984540054  # 95% of a normal distribution lies within this many deviations
# The mean is near enough to normal given this many trials, and this many unusual ones, whose value
# isn't the commonest.
MIN_TRIALS = 30
MIN_UNUSUAL = 10

Tally = Counter[int]


class TallyPiece(NamedTuple):
    """The tallies of some consecutive trials."""

    values: Tally
    lengths: Tally | None = None  # how many turns the games took, if the values are wins and losses


Pieces = Generator[TallyPiece, None, None]


class Estimate(NamedTuple):
    """The mean of some trials, and how far to trust it. One trial gives no error or interval."""

    trials: int
    estimate: float
    standard_error: float | None
    interval: tuple[float, float] | None


class BrokeChance(NamedTuple):
    """The chance of ending a game with too little money to play on."""

    simulated: float
    exact: float | None


class Experiment(ABC):
    """Something to try many times."""

    command: str  # the command that runs the experiment, such as "poker"
    seed: str | None
    is_share = False  # a trial's value is 1 for a win and 0 for a loss, so the mean is a share
    broke_below: int | None = None  # if the values are money, the least that lets a player go on

    @property
    def settings(self) -> dict[str, object]:
        """The options that were chosen, as they are named in JSON and CSV."""
        return {}

    @property
    @abstractmethod
    def chances(self) -> dict[int, float] | None:
        """The true chance of each value, or None if it can't be computed."""

    @abstractmethod
    def pieces(self, stops: list[int], jobs: int | None) -> Pieces:
        """Yield the trials up to the last stop, in order, using at most `jobs` processes."""

    def mean(self, trials: int, jobs: int | None) -> float:
        """Run this many trials, and return only their mean."""
        stops = [trials]
        return gather(self, self.pieces(stops, jobs), stops).result.estimate

    def exact(self) -> float | None:
        """Return the true mean, or None if it can't be computed."""
        if not self.chances:
            return None
        return sum(value * chance for value, chance in self.chances.items())


class Simulation(NamedTuple):
    """All that came of running an experiment."""

    experiment: Experiment
    tally: Tally
    convergence: list[Estimate]  # the estimate at each stop
    lengths: Tally  # how many turns the games took; empty unless the experiment is a share

    @property
    def result(self) -> Estimate:
        """The estimate from all the trials."""
        return self.convergence[-1]

    @property
    def doubt(self) -> str | None:
        """What is wrong with the trials, if the interval can't be trusted."""
        # A share has Wilson's interval, which holds up however few or alike the trials are.
        if self.experiment.is_share or self.result.interval is None:
            return None
        if self.result.trials < MIN_TRIALS:
            return "too few"
        unusual_trials = self.result.trials - max(self.tally.values())
        return "too alike" if unusual_trials < MIN_UNUSUAL else None

    @property
    def broke_chance(self) -> BrokeChance | None:
        """The chance of going broke, or None if the game isn't played for money."""
        limit = self.experiment.broke_below
        if limit is None:
            return None
        chances = self.experiment.chances
        exact = share_below(chances, limit) if chances else None
        return BrokeChance(share_below(self.tally, limit), exact)


def share_below(weights: dict[int, float] | Tally, limit: int) -> float:
    """Return the share of the total weight that belongs to values below the limit."""
    below = sum(weight for value, weight in weights.items() if value < limit)
    return below / sum(weights.values())


def estimate_of(tally: Tally, is_share: bool = False) -> Estimate:
    """Return the mean of the tallied values, with its standard error and 95% interval.

    For n values x, the standard error is sqrt((n × sum(x²) - sum(x)²) / (n² × (n - 1))). Those
    sums are whole numbers, so the order of adding can't change the result.
    """
    trials = tally.total()
    total = sum(value * count for value, count in tally.items())
    mean = total / trials
    if trials == 1:
        return Estimate(trials, mean, None, None)
    squares = sum(value * value * count for value, count in tally.items())
    error = sqrt((trials * squares - total * total) / (trials * trials * (trials - 1)))
    if is_share:
        return Estimate(trials, mean, error, wilson_interval(mean, trials))
    return Estimate(trials, mean, error, (mean - Z_95 * error, mean + Z_95 * error))


def wilson_interval(share: float, trials: int) -> tuple[float, float]:
    """Return Wilson's 95% interval for a share, which never reaches below 0 or above 1.

    For a share p of n trials, with w = z² / n, its ends are
    (p + w/2 ± z × sqrt((p × (1 - p) + w/4) / n)) / (1 + w).
    """
    weight = Z_95**2 / trials
    middle = (share + weight / 2) / (1 + weight)
    margin = Z_95 * sqrt((share * (1 - share) + weight / 4) / trials) / (1 + weight)
    # Rounding could leave these ends just off 0 and 1.
    low = 0.0 if share == 0 else middle - margin
    high = 1.0 if share == 1 else middle + margin
    return low, high


def round_stops(trials: int) -> list[int]:
    """Return the stops 1, 2, 5, 10, 20, 50 and so on, ending with `trials`."""
    earlier = [number for number in ROUND_NUMBERS if number < trials]
    return [*earlier, trials]


def gather(experiment: Experiment, pieces: Pieces, stops: list[int]) -> Simulation:
    """Add up the pieces, taking an estimate at each stop."""
    tally = Tally()
    lengths = Tally()
    convergence = []
    done = 0
    report_progress(SIMULATING, 0)
    with closing(pieces):  # which stops any workers, however this ends
        for piece in pieces:
            tally.update(piece.values)
            if piece.lengths is not None:
                lengths.update(piece.lengths)
            done += piece.values.total()
            report_progress(SIMULATING, done / stops[-1])
            if done in stops:
                convergence.append(estimate_of(tally, experiment.is_share))
    assert done == stops[-1]
    return Simulation(experiment, tally, convergence, lengths)
