"""Examining a program for problem 2 or 3, which takes a count of trials and prints an estimate.

A *draw* is one random number that the program takes, and its *site* is the place in the code that
takes it. The *survey* is what the program's first few runs, the *probes*, showed.
"""

from collections.abc import Sequence
from math import isclose
from statistics import mode

from dicegames.engine.dice import SIDES
from dicegames.marking.evidence import (
    NOTHING_WRONG,
    Report,
    Witnessed,
    fault,
    inconclusive,
)
from dicegames.marking.examine.batches import judge_by_batches
from dicegames.marking.examine.inputs import missing_input_fault
from dicegames.marking.examine.real_runs import check_runs_end
from dicegames.marking.judge.estimates import (
    WITHOUT_THE_1,
    check_estimates_by_chance,
    is_mean_of_dice,
    mean_of_dice,
)
from dicegames.marking.observations import PrintedEstimate
from dicegames.marking.probe.tester import Tester
from dicegames.marking.problems import DIE_VALUE, Problem
from dicegames.marking.read.estimates import estimates_in, figures_in, sample_of
from dicegames.marking.run.plan import FRACTION, MAX_SIDES, Draw, Plan, Run
from dicegames.marking.survey import Survey
from dicegames.marking.verdicts import passes, run_checks

EXACT_COUNTS = (200, 50, 31, 12)  # With these counts, we work out the estimate from the dice.
# If the program's estimate differs from ours, many runs are made with these counts. A tiny count
# reveals a loop that is one trial short, and a large count reveals a small bias.
COUNTS = (1000, 2, 30, 2, 30, 2, 30, 2, 30, 2)
ANOTHER_FIGURE = "Another figure that it prints is right"


def examine_estimates(survey: Survey, problem: Problem, tester: Tester) -> Report:
    """Return the report on a program that works out an estimate."""
    if not tester.takes_number():
        return run_checks(
            lambda: check_runs_end(survey.probes, tester), lambda: missing_input_fault(problem)
        )
    runs = tester.runs([Plan(seed, count) for seed, count in enumerate(EXACT_COUNTS, 1)])
    return run_checks(
        lambda: check_runs_end(runs, tester),
        lambda: check_estimate(runs, problem, tester),
        lambda: check_count_is_an_argument(tester),
    )


def check_count_is_an_argument(tester: Tester) -> Report:
    """Check that the count comes from the command line, and not from a question."""
    if tester.as_argument:
        return NOTHING_WRONG
    message = "The estimate is right, but it asks for the count, which must be an argument"
    return fault("count-asked", message, Witnessed())


def check_estimate(runs: Sequence[Run], problem: Problem, tester: Tester) -> Report:
    """Check that each estimate is exactly what the run's dice give, or else is near the truth."""
    samples = [sample_of(run) for run in runs]
    for estimates in estimates_in(runs):
        if is_mean_of_dice(estimates, samples, problem):
            return NOTHING_WRONG
        if problem is not DIE_VALUE and is_mean_of_dice(estimates, samples, problem, less=1):
            return Report(notes=[WITHOUT_THE_1])

    def plan_for(seed: int) -> Plan:
        return Plan(seed, COUNTS[(seed - 1) % len(COUNTS)])

    report = judge_by_batches(tester, plan_for, lambda more: judge_runs(more, tester, problem))
    if passes(report):
        report = report.joined(check_nothing_is_out_by_one(runs, problem))
        return report.joined(check_faces_of_mean(runs)) if problem is DIE_VALUE else report
    # We may have taken the wrong figure for the estimate.
    if any(is_mean_of_dice(figures, samples, problem) for figures in figures_in(runs)):
        return report.with_doubts([ANOTHER_FIGURE])
    return report.joined(notes_on_dice(runs))


def check_nothing_is_out_by_one(runs: Sequence[Run], problem: Problem) -> Report:
    """Look for two off-by-one slips that leave an estimate near the true value.

    In problem 3, `randrange(1, 6)` gives an estimate of 5, just as not counting the final 1 does.
    And a count of rolls that starts at 1, and not at 0, changes the estimate too little to notice.
    """
    if not runs[0].draws:
        return NOTHING_WRONG
    die = commonest_draw(runs[0])
    if die.sides == SIDES - 1:
        return fault("unfair-die", f"Its die has only {die.sides} sides", Witnessed())
    plays_each_turn = all(mean_of_dice(sample_of(run), problem) is not None for run in runs)
    # A first draw from a site that is never used again may be no roll, and would spoil our count.
    starts_with_its_die = runs[0].draws[0].site in [draw.site for draw in runs[0].draws[1:]]
    if problem is not DIE_VALUE and plays_each_turn and starts_with_its_die:
        message = "The estimate is near enough, but it isn't just its rolls divided by its turns"
        return inconclusive("wrong-estimate", message)
    return NOTHING_WRONG


def check_faces_of_mean(runs: Sequence[Run]) -> Report:
    """Look for a wrong die whose mean is 3.5 all the same: `randint(2, 5)` or `uniform(1, 6)`."""
    has_other_sides = bool(runs[0].draws) and commonest_draw(runs[0]).sides % SIDES != 0
    has_whole_faces = any(all(map(is_mean_of_whole_numbers, each)) for each in estimates_in(runs))
    if has_other_sides or not has_whole_faces:
        message = "The estimate is near enough, but it may not come from a die with faces 1 to 6"
        return inconclusive("wrong-estimate", message)
    return NOTHING_WRONG


def is_mean_of_whole_numbers(estimate: PrintedEstimate) -> bool:
    """Return whether a whole total gives an estimate, as 42 gives 3.5 for 12 rolls."""
    nearest = round(estimate.value * estimate.trials) / estimate.trials
    return isclose(nearest, estimate.value, rel_tol=1e-6, abs_tol=estimate.step)


def commonest_draw(run: Run) -> Draw:
    """Return a draw from the site that a run uses most often. That site is taken for the die."""
    site = mode(draw.site for draw in run.draws)
    return next(draw for draw in run.draws if draw.site == site)


def judge_runs(runs: Sequence[Run], tester: Tester, problem: Problem) -> Report:
    """Judge runs statistically. Skip the runs of 2 trials if any ended badly or never rolled."""
    tiny = min(COUNTS)
    if any(run.plan.number == tiny and not (run.ended_normally and run.draw_count) for run in runs):
        runs = [run for run in runs if run.plan.number != tiny]
    return run_checks(
        lambda: check_runs_end(runs, tester),
        lambda: check_estimates_by_chance(estimates_in(runs), problem),
    )


def notes_on_dice(runs: Sequence[Run]) -> Report:
    """Return a note if the die hasn't six sides, or if the number of rolls ignores the count."""
    if not runs[0].draws:
        return NOTHING_WRONG
    sides = commonest_draw(runs[0]).sides
    if sides not in (SIDES, FRACTION) and sides <= MAX_SIDES:
        return Report(notes=[f"Most of its random numbers have {sides} values, and a die has 6."])
    if len(runs) > 1 and len({run.draw_count for run in runs}) == 1:
        return Report(notes=["It rolls the same number of dice, whatever the count."])
    return NOTHING_WRONG
