"""Problems 2 and 3: whether a line such as "Estimated expectation: 3.481" is right.

Problem 2 (`DIE_VALUE`) estimates a die's mean face, and a *trial* is one roll. Problem 3 estimates
how many rolls it takes to get a 1, and a trial is one such turn. The *count* is the number of
trials. An estimate's `step` is what its last digit counts: 0.001 for 3.481, and 1 for 4. A *field*
is the place of one number in the output, and a `Sample` holds the dice that one run rolled.

The best check is that each estimate is just what its run's dice give. Where we can't tell what was
rolled, the estimates must be near the true value, and vary as much as a simulation's would.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from math import isclose, sqrt
from statistics import fmean, pvariance

from dicegames.engine.dice import FACES, SIDES
from dicegames.marking.evidence import (
    NOTHING_WRONG,
    Count,
    EveryRun,
    Evidence,
    Place,
    Report,
    fault,
    inconclusive,
)
from dicegames.marking.judge.chance import chance_of_mean
from dicegames.marking.observations import PrintedEstimate, Sample
from dicegames.marking.problems import DIE_VALUE, Problem
from dicegames.marking.verdicts import MIN_RUNS_FOR_PROOF, passes, run_checks

Chances = Mapping[int, float]  # This gives the chance of each value that a trial can have.

CHANCES_OF_FACES = dict.fromkeys(FACES, 1 / SIDES)
# A turn of 200 rolls or more is too unlikely to matter.
CHANCES_OF_ROLLS = {n: (1 - 1 / SIDES) ** (n - 1) / SIDES for n in range(1, 200)}
CHANCES_WITHOUT_THE_1 = {rolls - 1: chance for rolls, chance in CHANCES_OF_ROLLS.items()}
WITHOUT_THE_1 = "It doesn't count the 1 that ends a turn, so it estimates 5. Counting it gives 6."
NO_ESTIMATE = inconclusive("unread", "No estimate was found in what it printed")
MIN_RUNS_FOR_SPREAD = 60
# Across that many runs, a right program's variance is within this factor of the expected variance.
MAX_SPREAD_FACTOR = 12


def is_mean_of_dice(
    estimates: Sequence[PrintedEstimate], samples: Sequence[Sample], problem: Problem, less: int = 0
) -> bool:
    """Return whether each estimate is what its run's dice give, minus `less`.

    `less` is 1 for an answer to problem 3 that doesn't count the 1 that ends each turn.
    """
    # A whole number such as 4 may match the dice by luck, so it proves nothing.
    are_whole_numbers = all(estimate.step >= 1 for estimate in estimates)
    if len(estimates) != len(samples) or are_whole_numbers:
        return False
    for estimate, sample in zip(estimates, samples, strict=True):
        mean = mean_of_dice(sample, problem)
        # An estimate need only be right to its last digit: 3.48 will do for 3.4815.
        if mean is None or not isclose(estimate.value, mean - less, abs_tol=estimate.step):
            return False
    return True


def mean_of_dice(sample: Sample, problem: Problem) -> float | None:
    """Return the estimate that a run's dice give, or None if they don't fit its count of trials."""
    faces = sample.faces
    if not faces:
        return None
    if problem is DIE_VALUE:
        if len(faces) < sample.trials:
            return None
        # Extra rolls at the start are skipped, since a class for a die may roll as it is made.
        return fmean(faces[-sample.trials :])
    # Every turn ends with a 1, so the very last face is the program's 1. We may have recorded it as
    # another face: `choice([6, 5, 4, 3, 2, 1])` has its 1 in sixth place.
    ending_face = faces[-1]
    turns = faces.count(ending_face)
    return len(faces) / turns if turns == sample.trials else None


def check_estimates_by_chance(
    fields: Sequence[Sequence[PrintedEstimate]], problem: Problem
) -> Report:
    """Check each field that may be the estimate. It is enough that one field is right."""
    if not fields:
        return NO_ESTIMATE
    reports = [check_field(estimates, problem) for estimates in fields]
    passing = [report for report in reports if passes(report)]
    return passing[-1] if passing else reports[-1]  # The answer usually comes last.


def check_field(estimates: Sequence[PrintedEstimate], problem: Problem) -> Report:
    """Check the estimates that one field showed, in runs with various counts."""
    are_faces = all(estimate.step == 1 and estimate.value <= SIDES for estimate in estimates)
    are_many = len(estimates) >= MIN_RUNS_FOR_PROOF
    grounds = EveryRun(len(estimates))
    if are_many and problem is DIE_VALUE and are_faces:
        message = "The estimate is always a whole number, so it can't come near 3.5"
        return Report([Evidence("rounded", message, grounds, place_of(estimates[0]))])
    if are_many and len({estimate.value for estimate in estimates}) == 1:
        message = f"It prints {estimates[0].value:g} every time, whatever the count and the dice"
        return Report([Evidence("not-simulated", message, grounds, place_of(estimates[0]))])
    return check_against_truth(estimates, problem)


def check_against_truth(estimates: Sequence[PrintedEstimate], problem: Problem) -> Report:
    """Check the mean and then the spread of the estimates for each count, largest count first."""
    by_count = defaultdict(list)
    for estimate in estimates:
        by_count[estimate.trials].append(estimate)
    groups = [by_count[count] for count in sorted(by_count, reverse=True)]
    truth = nearest_truth(fmean(estimate.value for estimate in groups[0]), problem)
    checks = [
        partial(check, group, truth) for check in (check_mean, check_spread) for group in groups
    ]
    report = run_checks(*checks)
    if not passes(report):
        return report
    if len(estimates) > 1 and all(each.step == 1 for each in estimates):
        return inconclusive("rounded", "The estimate is near enough, but is always a whole number")
    return report.with_note(WITHOUT_THE_1) if truth is CHANCES_WITHOUT_THE_1 else report


def nearest_truth(mean: float, problem: Problem) -> Chances:
    """Return the true chances of a trial's values.

    Problem 3 may count the 1 that ends a turn (for a mean of 6) or not (5), so the nearer is taken.
    """
    if problem is DIE_VALUE:
        return CHANCES_OF_FACES
    options = (CHANCES_OF_ROLLS, CHANCES_WITHOUT_THE_1)
    return min(options, key=lambda chances: abs(mean_of(chances) - mean))


def mean_of(chances: Chances) -> float:
    return sum(value * chance for value, chance in chances.items())


def place_of(estimate: PrintedEstimate) -> Place:
    return Place(estimate.lines, estimate.line)


def check_mean(group: Sequence[PrintedEstimate], truth: Chances) -> Report:
    """Report how unlikely it is that a right program's estimates have this mean.

    All the estimates in `group` are for the same count.
    """
    count = group[0].trials
    mean, true_mean = fmean(estimate.value for estimate in group), mean_of(truth)
    rounding = min(abs(mean - true_mean), min(estimate.step for estimate in group) / 2)
    # A printed 3.4 may stand for 3.45, so move the mean towards the truth as far as rounding
    # allows.
    nearest = mean - rounding if mean > true_mean else mean + rounding
    found = f"averaged {mean:.3f} over {len(group)} runs" if len(group) > 1 else f"is {mean:g}"
    expected = "3.5" if truth is CHANCES_OF_FACES else "6 (or 5, without the 1)"
    message = f"With a count of {count}, the estimate {found}, but it should be near {expected}"
    if count < SIDES and len(group) > 1:
        message += ". Larger counts hide that, as they do a loop or a division that is out by one"
    p_value = chance_of_mean(nearest, count * len(group), truth)
    return Report([Evidence("wrong-estimate", message, Count(p_value), place_of(group[0]))])


def check_spread(group: Sequence[PrintedEstimate], truth: Chances) -> Report:
    """Check that the estimates for one count vary about as much as an honest simulation's.

    A program that ignores a count of 2 and always rolls 1,000 times varies far too little.
    """
    count, true_mean = group[0].trials, mean_of(truth)
    expected = sum((value - true_mean) ** 2 * chance for value, chance in truth.items()) / count
    is_too_rounded = min(estimate.step for estimate in group) > sqrt(expected)
    if len(group) < MIN_RUNS_FOR_SPREAD or is_too_rounded:
        return NOTHING_WRONG
    variance = pvariance([estimate.value for estimate in group])
    if expected / MAX_SPREAD_FACTOR < variance < expected * MAX_SPREAD_FACTOR:
        return NOTHING_WRONG
    message = (
        f"With a count of {count}, estimates should vary by about {sqrt(expected):.2f}, but they "
        f"vary by {sqrt(variance):.2f}, so it doesn't simulate that many trials"
    )
    return fault("not-simulated", message, EveryRun(len(group)))
