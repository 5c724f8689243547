"""Finding the estimate printed for problem 2 (a die's mean value) or 3 (the rolls in a turn).

In "Estimated expectation: 3.481", the *figure* is 3.481, its *label* is the words before it, and
its `step` is 0.001, the worth of its last digit. A *field* is the figures with one label, from all
runs. A run's *count*, or `trials`, is how many rolls or turns the program was asked to simulate.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dicegames.engine.dice import SIDES
from dicegames.marking.observations import PrintedEstimate, Sample
from dicegames.marking.read.lines import MAX_CHARACTERS_READ
from dicegames.marking.read.screen import screen_of
from dicegames.marking.run.plan import FRACTION, Run

# A number, perhaps with commas between its thousands, or with a decimal point or comma.
FIGURE = re.compile(r"(?<![\w.])(?:\d{1,3}(?:,\d{3})+(?![\d,])|\d{1,15}(?:[.,]\d+)?)(?!\w|\.\d)")
ESTIMATE_WORDS = r"estimat|expect|averag|avg|mean|approx"
OTHER_FIGURE_WORDS = r"theor|true|exact|actual|error|diff|deviation|off|should|second|took|time\b"
ABOUT_TURNS = r"(?i)turn|pig(?:g|\W*out)|until|before"
LAST_LINES_SEARCHED = 25
LINES_AT_EACH_END = 10  # A transcript's count is looked for in this many lines at each end.
MIN_SHARE_OF_RUNS = 0.9  # A field must turn up in this share of the runs.

Output = tuple[Sequence[str], int]  # This is a run's lines, and the count that it was given.


class Signs(NamedTuple):
    """The signs that a printed figure is the program's estimate, strongest first.

    Figures are ranked by comparing these tuples, so a later sign only breaks a tie.
    """

    has_varying_decimals: bool
    may_be_estimate: bool  # True if the label doesn't speak of the true value, an error or a time.
    has_decimals: bool
    is_called_estimate: bool  # True if the label speaks of an estimate or an average.


NO_SIGNS = Signs(False, False, False, False)


def estimates_in(runs: Sequence[Run]) -> list[list[PrintedEstimate]]:
    """Return the field that is likeliest to be these runs' estimate, or several if they tie."""
    return read_estimates(outputs_of(runs))


def figures_in(runs: Sequence[Run]) -> list[list[PrintedEstimate]]:
    """Return each field that is near the end of nearly every run's output, except the count."""
    return list(figures_by_label(outputs_of(runs)).values())


def count_decimals(run: Run) -> int:
    """Return how many figures near the end of a run's output have decimals."""
    [(lines, count)] = outputs_of([run])
    return len([figure for _, figure in closing_figures(lines, count) if figure.step < 1])


def outputs_of(runs: Sequence[Run]) -> list[Output]:
    return [(screen_of(run).lines, run.plan.number or 1) for run in runs]


def prints_decimals(fields: Sequence[Sequence[PrintedEstimate]]) -> bool:
    """Return whether some figure has digits after its point, as 3.52 has."""
    return any(estimate.step < 1 for estimates in fields for estimate in estimates)


def sample_of(run: Run) -> Sample:
    """Return a run's dice, assuming that each draw (a random number that it took) is a roll."""
    # A draw from six values is recorded as 0 to 5, and so is a `FRACTION` from `random()`.
    is_a_die = all(draw.sides in (SIDES, FRACTION) for draw in run.draws)
    is_known = is_a_die and len(run.draws) == run.draw_count
    faces = [draw.value + 1 for draw in run.draws] if is_known else None
    return Sample(run.plan.number or 1, run.draw_count, faces)


def read_estimates(outputs: Sequence[Output]) -> list[list[PrintedEstimate]]:
    """Return the field that is likeliest to be the estimate, or several if they tie."""
    fields = figures_by_label(outputs)
    ranks = {label: signs_of(label, figures) for label, figures in fields.items()}
    best = max(ranks.values(), default=NO_SIGNS)
    if best == NO_SIGNS and len(fields) > 1:
        return []  # There are several whole numbers, and no sign of which is the estimate.
    return [figures for label, figures in fields.items() if ranks[label] == best]


def figures_by_label(outputs: Sequence[Output]) -> dict[str, list[PrintedEstimate]]:
    """Return the figures near the end of nearly every run, apart from the count itself."""
    found = defaultdict(list)
    for lines, count in outputs:
        last_by_label = dict(closing_figures(lines, count))
        for label, figure in last_by_label.items():
            found[label].append(figure)
    return {
        label: figures
        for label, figures in found.items()
        if len(figures) >= MIN_SHARE_OF_RUNS * len(outputs)
        if any(figure.value != figure.trials for figure in figures)
    }


def closing_figures(lines: Sequence[str], count: int) -> Iterator[tuple[str, PrintedEstimate]]:
    """Yield each figure of the last lines, with its label: the words before, or the line above."""
    for index in range(max(0, len(lines) - LAST_LINES_SEARCHED), len(lines)):
        line = lines[index][:MAX_CHARACTERS_READ]
        above = lines[index - 1][:MAX_CHARACTERS_READ] if index > 0 else ""
        for found in FIGURE.finditer(line):
            text = found[0].replace(",", "" if has_thousands(found[0], count) else ".")
            step = 10.0 ** -len(text.partition(".")[2])
            label = FIGURE.sub("#", line[: found.start()].strip() or above)
            yield (
                " ".join(label.lower().split()),
                PrintedEstimate(float(text), step, count, lines, index),
            )


def has_thousands(figure: str, count: int) -> bool:
    """Return whether a figure's commas group its thousands. `count` is 0 if it isn't known.

    "3,480" could mean 3480 or 3.48. No estimate is in the thousands, so the figure is read as 3.48
    unless the count is 3480 or isn't known.
    """
    before, *groups = figure.split(",")
    if not groups or len(groups[-1]) != 3:
        return False
    return len(before) > 1 or len(groups) > 1 or count in (0, int(figure.replace(",", "")))


def signs_of(label: str, figures: Sequence[PrintedEstimate]) -> Signs:
    """Return the signs that a field is the estimate. A likelier field's signs compare greater."""
    has_decimals = any(figure.step < 1 for figure in figures)
    is_called_estimate = bool(re.search(ESTIMATE_WORDS, label))
    if not has_decimals and not is_called_estimate:
        return NO_SIGNS
    varies = len({figure.value for figure in figures}) > 1
    own_words = label.rpartition("#")[2]  # These are the words since the figure before.
    may_be_estimate = not re.search(OTHER_FIGURE_WORDS, own_words)
    return Signs(has_decimals and varies, may_be_estimate, has_decimals, is_called_estimate)


def speaks_of_turns(lines: Sequence[str]) -> bool:
    """Return whether output has words like "turns" or "pig out", which suggest problem 3, not 2."""
    return any(re.search(ABOUT_TURNS, line) for line in lines[-LAST_LINES_SEARCHED:])


def counts_shown(lines: Sequence[str]) -> list[int]:
    """Return the whole numbers near the start and the end of a transcript, smallest first."""
    start, rest = lines[:LINES_AT_EACH_END], lines[LINES_AT_EACH_END:]
    ends = [*start, *rest[-LINES_AT_EACH_END:]]
    return sorted(int(each.value) for _, each in closing_figures(ends, count=0) if each.step == 1)
