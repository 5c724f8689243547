"""`expect-rolls`, which is problem 3 of the Pig assignment.

Its answer is `expected_rolls` in `engine/estimates.py`.
"""

from dicegames.analysis.lab.die_experiments import RollsToPigOut
from dicegames.cli.lab import DIE_TRIALS, Lab
from dicegames.engine.estimates import expected_rolls


def expect_rolls(*, trials: int = DIE_TRIALS, lab: Lab) -> None:
    """Estimate the rolls it takes to pig out (Pig problem 3).

    The 1 that ends a turn counts as a roll, so the true value is 6.

    Examples:
        dicegames expect-rolls 500
        dicegames expect-rolls 100,000 --seed 42 --json
    """
    if lab.is_short_and_plain(dice_needed=trials * RollsToPigOut.dice_per_trial):
        lab.show_heading("expect-rolls", trials)
        estimate = expected_rolls(lab.source.dice(), trials)
        lab.show_mean("expect-rolls", estimate, trials)
    else:  # A long run, or one with details or data, counts the same dice in blocks for speed.
        lab.run(RollsToPigOut(lab.source.seed, lab.source.faces), trials)
