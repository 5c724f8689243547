"""The `expect` and `expect-rolls` commands, which are problems 2 and 3 of the Pig assignment."""

from dicegames.analysis.lab.die_experiments import DieValue, RollsToPigOut
from dicegames.cli.lab import Lab
from dicegames.cli.options import argument
from dicegames.cli.parsers import whole

MAX_TRIALS = 10**12

TRIALS = argument(
    "TRIALS", "How many, up to 1e12.", whole(1, MAX_TRIALS), ...
)  # ... means required


def expect(*, trials: int = TRIALS, lab: Lab) -> None:
    """Estimate a die's expected value (Pig problem 2).

    Examples:
        dicegames expect 1000
        dicegames expect 1e6 --seed 42 --details
    """
    lab.run(DieValue(lab.source.seed, lab.source.faces), trials)


def expect_rolls(*, trials: int = TRIALS, lab: Lab) -> None:
    """Estimate the rolls it takes to pig out (Pig problem 3).

    The 1 that ends a turn counts as a roll, so the true value is 6.

    Examples:
        dicegames expect-rolls 500
        dicegames expect-rolls 100,000 --seed 42 --json
    """
    lab.run(RollsToPigOut(lab.source.seed, lab.source.faces), trials)
