"""Problems 2 and 3: an estimate must be near the truth, and vary as a real simulation's would."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from math import sqrt
from statistics import fmean, pvariance
from typing import NamedTuple

from dicegames.analysis.lab.die_experiments import DieValue, RollsToPigOut
from dicegames.marking.judging.chance import DAMNING, chance_of_mean, judged
from dicegames.marking.verdicts import Fault, Finding, Judgement, Run, doubt, findings_of

# Tiny counts show a loop that is one short, and large ones a small bias.
COUNTS = (1000, 2, 30, 2, 30, 2, 30, 2, 30, 2)
FIGURE = re.compile(r"(?<![\w.])(?:\d{1,3}(?:,\d{3})+(?![\d,])|\d{1,15}(?:[.,]\d+)?)(?!\w|\.\d)")
ESTIMATED = r"estimat|expect|averag|avg|mean|approx"
ASIDE = r"theor|true|exact|actual|error|diff|deviation|off|should|second|took|time\b"
MIN_RUNS_FOR_SPREAD = 60
WITHOUT_THE_1 = "It doesn't count the 1 that ends a turn, so it estimates 5. Counting it gives 6."


class Figure(NamedTuple):
    run: Run
    at: int
    value: float
    step: float  # of its last digit


def figures_by_label(runs: Sequence[Run]) -> dict[str, list[Figure]]:
    """Each figure near the end of nearly every run, apart from the count itself."""
    found = defaultdict(list)
    for run in runs:
        for label, figure in dict(closing_figures(run)).items():
            found[label].append(figure)
    return {
        label: figures
        for label, figures in found.items()
        if len(figures) >= 0.9 * len(runs) and any(f.value != f.run.number for f in figures)
    }


def closing_figures(run: Run) -> Iterator[tuple[str, Figure]]:
    """Each with the words before it, which may be on the line above."""
    for at in range(max(0, len(run.lines) - 25), len(run.lines)):
        line = run.lines[at][:1000]
        for found in FIGURE.finditer(line):
            text = found[0].replace(",", "" if re.fullmatch(r".*,\d{3}", found[0]) else ".")
            label = line[: found.start()].strip() or run.lines[at - 1] * (at > 0)
            step = 10.0 ** -len(text.partition(".")[2])
            yield (
                " ".join(FIGURE.sub("#", label).lower().split()),
                Figure(run, at, float(text), step),
            )


def likeliest(runs: Sequence[Run]) -> list[list[Figure]]:
    """The figures that may be the estimate. The words decide, and then having decimals."""
    ranked = defaultdict(list)
    for label, figures in figures_by_label(runs).items():
        own = label.rpartition("#")[2]
        aside, varies = bool(re.search(ASIDE, own)), len({f.value for f in figures}) > 1
        decimal = any(figure.step < 1 for figure in figures)
        named = bool(re.search(ESTIMATED, label))
        if named or decimal:
            ranked[decimal and varies, not aside, decimal, named].append(figures)
    return ranked[max(ranked)] if ranked else []


def truths(problem: str) -> list[Mapping[int, float]]:
    if problem == "2":
        return [DieValue(None).chances]
    rolls = RollsToPigOut(None).chances
    return [rolls, {count - 1: chance for count, chance in rolls.items()}]


def judge_estimates(runs: Sequence[Run], problem: str) -> Judgement:
    figures = list(figures_by_label(runs).values())
    if not (candidates := likeliest(runs) or figures * (len(figures) == 1)):
        return Judgement([doubt("unread", "No estimate was found in what it printed")])
    judgements = [judge_figures(figures, problem) for figures in candidates]
    return next((j for j in judgements if j.verdict == "pass"), judgements[-1])


def judge_figures(figures: list[Figure], problem: str) -> Judgement:
    by_count = defaultdict(list)
    for figure in figures:
        by_count[figure.run.number or 1].append(figure)
    groups = [by_count[count] for count in sorted(by_count, reverse=True)]
    mean = fmean(figure.value for figure in groups[0])
    truth = min(truths(problem), key=lambda chances: abs(mean_of(chances) - mean))
    judgement = Judgement(notes=[WITHOUT_THE_1] * (0 in truth))
    if len(figures) > 9 and len({figure.value for figure in figures}) == 1:
        message = f"It prints {mean:g} every time, whatever the count, so nothing is simulated"
        return Judgement([Finding("not-simulated", message)])
    for check in (bias, spread):
        for group in groups:
            if (judgement := judgement.joined(check(group, truth))).findings:
                return judgement._replace(notes=[])
    if len(figures) > 1 and all(figure.step == 1 for figure in figures):
        message = "The estimate is always a whole number. Is it rounded, or divided with //?"
        return Judgement([Finding("rounded", message, certain=problem == "2")])  # 3.5 needs more
    return judgement


def mean_of(chances: Mapping[int, float]) -> float:
    return sum(value * chance for value, chance in chances.items())


def bias(group: list[Figure], truth: Mapping[int, float]) -> Judgement:
    run, at, _, _ = group[0]
    mean, true, count = fmean(f.value for f in group), mean_of(truth), run.number or 1
    rounding = min(abs(mean - true), min(figure.step for figure in group) / 2)
    chance = chance_of_mean(
        mean - rounding if mean > true else mean + rounding, count * len(group), truth
    )
    told = f"averaged {mean:.3f} over {len(group)} runs" if group[1:] else f"is {mean:g}"
    expected = f"{true:g}" if len(truth) == 6 else "6 (or 5, without the 1)"
    message = f"With a count of {count}, the estimate {told}, but it should be near {expected}"
    if count < max(COUNTS) and group[1:]:
        message += ". Is the loop, or the division, out by one?"
    return judged(chance, findings_of([Fault("wrong-estimate", message, run, at)], 1)[0])


def spread(group: list[Figure], truth: Mapping[int, float]) -> Judgement:
    count, true = group[0].run.number or 1, mean_of(truth)
    expected = sum((value - true) ** 2 * chance for value, chance in truth.items()) / count
    step = min(figure.step for figure in group)
    if len(group) < MIN_RUNS_FOR_SPREAD or step > sqrt(expected):
        return Judgement()
    ratio = pvariance([figure.value for figure in group]) / expected
    message = (
        f"With a count of {count}, estimates should vary by about {sqrt(expected):.2f}, but they "
        f"vary by {sqrt(expected * ratio):.2f}, so it doesn't simulate that many trials"
    )
    return judged(1 if 1 / 12 < ratio < 12 else DAMNING / 2, Finding("not-simulated", message))
