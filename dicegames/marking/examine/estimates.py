"""Examining a program for problem 2 or 3."""

from collections.abc import Sequence
from statistics import mode

from dicegames.engine.dice import SIDES
from dicegames.marking.examine.runs import judge_by_batches, mishaps_in
from dicegames.marking.judge.estimates import judge_against_dice, judge_by_chance
from dicegames.marking.observations import Estimate, Sample
from dicegames.marking.probe.tester import Tester
from dicegames.marking.problems import Problem
from dicegames.marking.read.estimates import read_estimates
from dicegames.marking.read.screen import screen_of
from dicegames.marking.run.plan import FRACTION, MOST_SIDES, Plan, Run, line_of
from dicegames.marking.verdicts import Evidence, Report, decide

EXACT_COUNTS = (200, 50, 31, 12)  # for runs whose estimates are compared with their dice
# Where that can't be done, tiny counts show a loop that is one short, and large ones a small bias.
COUNTS = (1000, 2, 30, 2, 30, 2, 30, 2, 30, 2)
TINY_COUNT = min(COUNTS)


def examine_estimates(tester: Tester, problem: Problem) -> Report:
    """Return the report on a program that takes a count of trials.

    It passes at once if its estimates are just what its dice give. If not, many runs must show
    whether they are near enough to the truth.
    """
    runs = tester.runs([Plan(seed, count) for seed, count in enumerate(EXACT_COUNTS, 1)])
    mishaps = mishaps_in(runs, tester)
    if mishaps.evidence:
        return mishaps
    samples = [sample_of(run) for run in runs]
    for estimates in estimates_in(runs):
        report = judge_against_dice(estimates, samples, problem)
        if report:
            return report

    def plan_for(seed: int) -> Plan:
        return Plan(seed, COUNTS[(seed - 1) % len(COUNTS)])

    report = judge_by_batches(tester, plan_for, lambda more: judge_runs(more, tester, problem))
    if decide(report).verdict != "fail":
        return report
    return report._replace(evidence=[with_cause(each, runs) for each in report.evidence])


def judge_runs(runs: Sequence[Run], tester: Tester, problem: Problem) -> Report:
    """Judge many runs by chance. A program may refuse a tiny count, or stumble over it."""
    if any(run.plan.number == TINY_COUNT and not gives_estimate(run) for run in runs):
        runs = [run for run in runs if run.plan.number != TINY_COUNT]
    mishaps = mishaps_in(runs, tester)
    return mishaps if mishaps.evidence else judge_by_chance(estimates_in(runs), problem)


def gives_estimate(run: Run) -> bool:
    """Return whether a run rolled some dice and came to its end."""
    return run.is_whole and run.draw_count > 0


def estimates_in(runs: Sequence[Run]) -> list[list[Estimate]]:
    """Return each field that may be the estimate, as its figure in every run."""
    return read_estimates([(screen_of(run).lines, run.plan.number or 1) for run in runs])


def sample_of(run: Run) -> Sample:
    """Return a run's dice, taking each draw of six values for a roll of the usual die."""
    is_a_die = all(draw.sides in (SIDES, FRACTION) for draw in run.draws)
    is_known = is_a_die and len(run.draws) == run.draw_count
    faces = [draw.value + 1 for draw in run.draws] if is_known else None
    return Sample(run.plan.number or 1, run.draw_count, faces)


def with_cause(evidence: Evidence, runs: Sequence[Run]) -> Evidence:
    """Add to some evidence whatever is known to be odd about the dice that these runs drew."""
    draws = runs[0].draws
    if not draws:
        return evidence
    site, sides = mode((draw.site, draw.sides) for draw in draws)  # its commonest draw is its die
    if sides not in (SIDES, FRACTION) and sides <= MOST_SIDES:
        cause = f"Its die has {sides} sides"
    elif len(runs) > 1 and len({run.draw_count for run in runs}) == 1:
        rolls = "1 die" if runs[0].draw_count == 1 else f"{runs[0].draw_count:,} dice"
        cause = f"It rolls {rolls}, whatever the count"
    else:
        return evidence
    return evidence._replace(message=f"{cause}. {evidence.message}", source_line=line_of(site))
