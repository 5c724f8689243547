"""Problems 2 and 3: an estimate must come from the dice that the program drew.

Problem 2 (`DIE_VALUE`) estimates a die's mean face, and a *trial* is one roll. Problem 3 estimates
how many rolls it takes to get a 1, and a trial is one such turn. The *count* is the number of
trials. An estimate's `step` is what its last digit counts, so a whole number has a step of 1.

Where those dice can't be followed, it must be near the truth, and vary as a simulation's would.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import sqrt
from statistics import fmean, pvariance

from dicegames.engine.dice import FACES, SIDES
from dicegames.marking.judge.chance import chance_of_mean
from dicegames.marking.observations import Estimate, Sample
from dicegames.marking.problems import DIE_VALUE, Problem
from dicegames.marking.verdicts import Basis, Evidence, Place, Report, decide, untold

Chances = Mapping[int, float]  # of each value that a trial can have

LONGEST_TURN = 200  # rolls. A longer one is too unlikely to matter
CHANCES_OF_FACES = dict.fromkeys(FACES, 1 / SIDES)
CHANCES_OF_ROLLS = {n: (1 - 1 / SIDES) ** (n - 1) / SIDES for n in range(1, LONGEST_TURN)}
CHANCES_WITHOUT_THE_1 = {rolls - 1: chance for rolls, chance in CHANCES_OF_ROLLS.items()}
WITHOUT_THE_1 = "It doesn't count the 1 that ends a turn, so it estimates 5. Counting it gives 6."
NO_ESTIMATE = untold("unread", "No estimate was found in what it printed")
ENOUGH_RUNS = 10  # to tell that a figure never changes
RUNS_FOR_SPREAD = 60
SPREAD_FACTOR = 12  # over so many runs, a right program's variance is out by less than this
FLOAT_ERROR = 1e-9  # by which two ways of working out one mean may differ
SMALL_COUNT = 100  # at which a loop that is one short makes a difference


def judge_against_dice(
    estimates: Sequence[Estimate], samples: Sequence[Sample], problem: Problem
) -> Report | None:
    """Return a clean report if each estimate is just what its run's dice give, or else None."""
    are_whole_numbers = all(estimate.step >= 1 for estimate in estimates)  # could match by luck
    if len(estimates) != len(samples) or are_whole_numbers:
        return None
    means = [mean_of_dice(sample, problem) for sample in samples]
    if are_equal(estimates, means):
        return Report()
    one_fewer = [None if mean is None else mean - 1 for mean in means]
    if problem is not DIE_VALUE and are_equal(estimates, one_fewer):
        return Report(notes=[WITHOUT_THE_1])
    return None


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
    # Every turn ends with a 1, so the very last draw is the one that the program takes for a 1.
    # We may know it as another face, if the program lists its faces in another order.
    ending_face = faces[-1]
    turns = faces.count(ending_face)
    return len(faces) / turns if turns == sample.trials else None


def are_equal(estimates: Sequence[Estimate], means: Sequence[float | None]) -> bool:
    """Return whether each estimate is its mean, as far as it is printed."""
    return all(
        mean is not None and abs(estimate.value - mean) < max(estimate.step, FLOAT_ERROR)
        for estimate, mean in zip(estimates, means, strict=True)
    )


def judge_by_chance(fields: Sequence[Sequence[Estimate]], problem: Problem) -> Report:
    """Judge the fields that may be the estimate. It is enough that one of them is right."""
    if not fields:
        return NO_ESTIMATE
    reports = [judge_field(estimates, problem) for estimates in fields]
    passing = [report for report in reports if decide(report).verdict == "pass"]
    return passing[-1] if passing else reports[-1]  # the answer usually comes last


def judge_field(estimates: Sequence[Estimate], problem: Problem) -> Report:
    """Judge one field's estimates, from runs with various counts."""
    are_faces = all(estimate.step == 1 and estimate.value <= SIDES for estimate in estimates)
    if len(estimates) >= ENOUGH_RUNS and problem is DIE_VALUE and are_faces:
        message = "The estimate is always a whole number, so it can't come near 3.5"
        return Report([Evidence("rounded", message, Basis.CONFIRMED, place_of(estimates[0]))])
    if len(estimates) >= ENOUGH_RUNS and len({estimate.value for estimate in estimates}) == 1:
        message = f"It prints {estimates[0].value:g} every time, whatever the count and the dice"
        return Report([Evidence("not-simulated", message, Basis.CONFIRMED, place_of(estimates[0]))])
    return judge_against_truth(estimates, problem)


def judge_against_truth(estimates: Sequence[Estimate], problem: Problem) -> Report:
    """Judge the mean and then the spread of the estimates for each count, largest count first."""
    by_count = defaultdict(list)
    for estimate in estimates:
        by_count[estimate.trials].append(estimate)
    groups = [by_count[count] for count in sorted(by_count, reverse=True)]
    truth = nearest_truth(fmean(estimate.value for estimate in groups[0]), problem)
    evidence = []
    for test in (bias, spread):
        for group in groups:
            evidence += test(group, truth)
            if decide(Report(evidence)).verdict != "pass":
                return Report(evidence)
    if len(estimates) > 1 and all(estimate.step == 1 for estimate in estimates):
        return untold("rounded", "The estimate is near enough, but it is always a whole number")
    return Report(evidence, notes=[WITHOUT_THE_1] if truth is CHANCES_WITHOUT_THE_1 else [])


def nearest_truth(mean: float, problem: Problem) -> Chances:
    """Return the chances of a trial's values. Problem 3 may count the 1 or not."""
    if problem is DIE_VALUE:
        return CHANCES_OF_FACES
    options = (CHANCES_OF_ROLLS, CHANCES_WITHOUT_THE_1)
    return min(options, key=lambda chances: abs(mean_of(chances) - mean))


def mean_of(chances: Chances) -> float:
    return sum(value * chance for value, chance in chances.items())


def place_of(estimate: Estimate) -> Place:
    return Place(estimate.lines, estimate.line)


def bias(group: Sequence[Estimate], truth: Chances) -> list[Evidence]:
    """Return how unlikely the mean of some estimates is, allowing for their rounding."""
    count = group[0].trials
    mean, true_mean = fmean(estimate.value for estimate in group), mean_of(truth)
    rounding = min(abs(mean - true_mean), min(estimate.step for estimate in group) / 2)
    # Give it the benefit of the doubt: move its mean towards the truth, as far as rounding allows.
    nearest = mean - rounding if mean > true_mean else mean + rounding
    found = f"averaged {mean:.3f} over {len(group)} runs" if len(group) > 1 else f"is {mean:g}"
    expected = "3.5" if truth is CHANCES_OF_FACES else "6 (or 5, without the 1)"
    message = f"With a count of {count}, the estimate {found}, but it should be near {expected}"
    if count < SMALL_COUNT and len(group) > 1:
        message += ". Larger counts hide that, as they do a loop or a division that is out by one"
    p_value = chance_of_mean(nearest, count * len(group), truth)
    place = place_of(group[0])
    return [Evidence("wrong-estimate", message, Basis.CONFIRMED, place, p_value=p_value)]


def spread(group: Sequence[Estimate], truth: Chances) -> list[Evidence]:
    """Return evidence if some estimates vary far more, or far less, than that many trials would."""
    count, true_mean = group[0].trials, mean_of(truth)
    expected = sum((value - true_mean) ** 2 * chance for value, chance in truth.items()) / count
    is_too_rounded = min(estimate.step for estimate in group) > sqrt(expected)
    if len(group) < RUNS_FOR_SPREAD or is_too_rounded:
        return []
    variance = pvariance([estimate.value for estimate in group])
    if expected / SPREAD_FACTOR < variance < expected * SPREAD_FACTOR:
        return []
    message = (
        f"With a count of {count}, estimates should vary by about {sqrt(expected):.2f}, but they "
        f"vary by {sqrt(variance):.2f}, so it doesn't simulate that many trials"
    )
    return [Evidence("not-simulated", message, Basis.CONFIRMED)]
