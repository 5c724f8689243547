"""`expect`, which is problem 2 of the Pig assignment.

Its answer is `expected_value` in `engine/estimates.py`.
"""

from dicegames.analysis.lab.die_experiments import DieValue
from dicegames.cli.lab import DIE_TRIALS, Lab
from dicegames.engine.estimates import expected_value


def expect(*, trials: int = DIE_TRIALS, lab: Lab) -> None:
    """Estimate a die's expected value (Pig problem 2).

    Examples:
        dicegames expect 1000
        dicegames expect 1e6 --seed 42 --details
    """
    if lab.is_short_and_plain(dice_needed=trials):
        lab.show_heading("expect", trials)
        estimate = expected_value(lab.source.dice(), trials)
        lab.show_mean("expect", estimate, trials)
    else:  # A long run, or one with details or data, counts the same dice in blocks for speed.
        lab.run(DieValue(lab.source.seed, lab.source.faces), trials)
