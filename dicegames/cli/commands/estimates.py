"""`expect` and `expect-rolls`: problems 2 and 3 of the Pig assignment."""

from typing import Annotated

from dicegames.analysis.lab.row_experiments import DieValue, RollsToPigOut
from dicegames.cli.lab.options import Lab
from dicegames.cli.lab.running import run_experiment
from dicegames.cli.options import DiceSource, Output, argument
from dicegames.cli.parsers import whole

MAX_TRIALS = 10**12

Trials = Annotated[int, argument("TRIALS", "How many, up to 1e12.", whole(1, MAX_TRIALS))]


def expect(trials: Trials, source: DiceSource, lab: Lab, output: Output) -> None:
    """Estimate a die's expected value (Pig problem 2).

    Examples:
        dicegames expect 1000
        dicegames expect 1e6 --seed 42 --details
    """
    run_experiment(DieValue(source.seed, source.faces), trials, lab, source, output)


def expect_rolls(trials: Trials, source: DiceSource, lab: Lab, output: Output) -> None:
    """Estimate the rolls it takes to pig out (Pig problem 3).

    The 1 that ends a turn counts as a roll, so the true value is 6.

    Examples:
        dicegames expect-rolls 500
        dicegames expect-rolls 100,000 --seed 42 --json
    """
    run_experiment(RollsToPigOut(source.seed, source.faces), trials, lab, source, output)
