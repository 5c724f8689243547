"""Figures for a lab report. Shape and shade carry the meaning, so they survive a grey printer."""

import io
import textwrap
import warnings
from collections.abc import Callable
from functools import cache
from typing import Any

import matplotlib
import numpy as np
from matplotlib import font_manager, patheffects
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Patch, Rectangle
from matplotlib.ticker import MaxNLocator, PercentFormatter

from dicegames import __version__
from dicegames.analysis.lab.estimates import Run
from dicegames.analysis.lab.histogram import bins_of
from dicegames.analysis.pig.solver import Duel
from dicegames.analysis.pig.tournament import Tournament
from dicegames.render.lab.details import bin_label
from dicegames.render.lab.estimates import WORDING, conclusion, figure
from dicegames.render.pig.odds import first_holds, starter_grid

INK, WASH = "#1f4e8c", "#b5cbe8"
MOST_BINS = 50
MOST_LABELLED_CELLS = 14
SETTINGS: dict[Any, object] = {
    "text.parse_math": False,  # a `$` in a seed or a name is just a dollar sign
    "svg.hashsalt": "dicegames",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
}
NO_DATES: dict[str, dict[str, None]] = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}


def picture(draw: Callable[[Figure], None], stamp: str, kind: str) -> bytes:
    """The same bytes every time, whatever the user's own matplotlib settings."""
    file = io.BytesIO()
    with matplotlib.rc_context(), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(SETTINGS)
        sheet = Figure(layout="constrained")
        draw(sheet)
        line = legible(f"{stamp}   (dicegames {__version__})")
        lines = textwrap.fill(line, int(sheet.get_figwidth() * 14), break_on_hyphens=False)
        sheet.supxlabel(lines, x=0.01, ha="left", size=8, family="monospace", color="0.3")
        metadata = {"Title": stamp, **NO_DATES.get(kind, {})}
        sheet.savefig(file, format=kind, dpi=150, metadata=metadata)
    return file.getvalue()


@cache
def in_font(character: str) -> bool:
    font = font_manager.get_font(font_manager.findfont("DejaVu Sans Mono"))
    return bool(font.get_char_index(ord(character)))


def legible(text: str) -> str:
    """Spell out what the font lacks, rather than draw empty boxes."""
    return "".join(c if in_font(c) else ascii(c)[1:-1] for c in text)


def draw_run(run: Run, sheet: Figure) -> None:
    sheet.set_size_inches(10, 4.4)
    left, right = sheet.subplots(1, 2)
    exact, trials = run.experiment.exact(), run.result.trials
    estimated = WORDING[run.experiment.command].estimated
    title = conclusion(run.experiment.command, run.result.estimate, trials)
    title += f" from {trials:,} trial{'s' * (trials > 1)}"
    sheet.suptitle(title + ("" if exact is None else f" (exact: {figure(exact, trials)})"))
    draw_convergence(left, run, exact)
    left.set_ylabel(estimated.capitalize())
    draw_histogram(right, run)


def draw_convergence(axes: Axes, run: Run, exact: float | None) -> None:
    # The first few trials swing so widely that they would flatten all the rest.
    steps = [step for step in run.convergence if step.trials >= 10 or run.result.trials < 100]
    if banded := [(step.trials, *step.interval) for step in steps if step.interval]:
        trials, low, high = np.array(banded).T
        axes.fill_between(trials, low, high, color=WASH, label="95% confidence interval")
    estimates = [step.estimate for step in steps]
    axes.plot([step.trials for step in steps], estimates, "o-", c=INK, ms=3.5, label="Estimate")
    if exact is not None:
        axes.axhline(exact, color="black", linestyle="--", linewidth=1, label="Exact value")
    axes.set(xscale="log", xlabel="Trials", title="How the estimate settled")
    axes.xaxis.set_major_formatter(trials_label)
    axes.tick_params(axis="x", which="minor", labelbottom=False)
    axes.ticklabel_format(axis="y", useOffset=False, style="plain")
    axes.legend()


def trials_label(trials: float, tick: float) -> str:
    return f"{trials:,g}" if trials < 1e5 else f"1e{np.log10(trials):.0f}"


def draw_histogram(axes: Axes, run: Run) -> None:
    experiment = run.experiment
    bins = bins_of(run.tally, experiment.chances(), MOST_BINS)
    middles = [(bin.low + bin.high) / 2 for bin in bins]
    width = bins[0].high - bins[0].low + 1
    shares = [bin.share for bin in bins]
    axes.bar(middles, shares, 0.85 * width, color=WASH, ec=INK, lw=0.6, label="Simulated")
    if chances := [bin.exact for bin in bins if bin.exact is not None]:
        axes.plot(middles, chances, "kD", ms=3.5, label="Exact")
    value = WORDING[experiment.command].value + (" ($)" if experiment.broke_below else "")
    if any(bin.open_below or bin.open_above for bin in bins):
        value += "; an outer bar includes its tail"
    axes.set(xlabel=value, ylabel="Share of trials", title="Histogram")
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
    if experiment.is_share:
        axes.set_xticks(middles, [bin_label(bin, True) for bin in bins])
    axes.margins(y=0.2)
    axes.legend(ncols=2, loc="upper right")


def draw_policy(solution: Duel, sheet: Figure) -> None:
    sheet.set_size_inches(11.5, 5.6)
    sheet.suptitle(f"Optimal Pig at goal {solution.goal}: where rolling gives way to holding")
    left, right = sheet.subplots(1, 2)
    draw_first_holds(left, solution)
    draw_cross_section(right, solution, opponent=solution.goal * 3 // 10)


def draw_first_holds(axes: Axes, solution: Duel) -> None:
    goal, holds = solution.goal, first_holds(solution).T
    short_of_goal = np.ma.masked_where(holds == goal - np.arange(goal), holds)
    race = Rectangle((-0.5, -0.5), goal, goal, fc="white", ec="0.6", hatch="//", zorder=0, lw=0)
    axes.add_patch(race)
    image = axes.imshow(short_of_goal, origin="lower", cmap="cividis", zorder=1)
    if short_of_goal.count():
        axes.figure.colorbar(image, label="First turn total to hold at", shrink=0.8)
        levels = [n - 0.5 for n in (10, 15, 20, 25, 30, 40) if n <= short_of_goal.max()]
        lines = axes.contour(short_of_goal, levels, colors="white", linewidths=0.8)
        for label in axes.clabel(lines, fmt=lambda level: f"{level + 0.5:.0f}", fontsize=10):
            label.set_path_effects([patheffects.withStroke(linewidth=2, foreground="black")])
    axes.legend([race], ["Roll until you win"], loc="upper right", frameon=True, framealpha=1)
    axes.set(xlabel="Your score", ylabel="Opponent's score", title="When to hold")


def draw_cross_section(axes: Axes, solution: Duel, opponent: int) -> None:
    goal = solution.goal
    regions = {"Roll": INK, "Hold": WASH, "Hold and win": "white"}
    region = np.full((goal, goal), 2)
    for score in range(goal):
        region[: goal - score, score] = ~solution.rolls(score)[:, opponent]
    colours = ListedColormap(list(regions.values()))
    axes.imshow(region, origin="lower", cmap=colours, vmin=0, vmax=2, interpolation="nearest")
    axes.legend([Patch(fc=colour, ec="black") for colour in regions.values()], list(regions))
    axes.set(xlabel="Your score", ylabel="Turn total", title=f"With the opponent on {opponent}")


def draw_tournament(tournament: Tournament, sheet: Figure) -> None:
    names = [legible(standing.strategy) for standing in tournament.ranking]
    names = [name if len(name) <= 32 else "..." + name[-29:] for name in names]
    side = min(16, max(5.5, 2.5 + 0.55 * len(names)))
    sheet.set_size_inches(side + 2, side)
    axes = sheet.subplots()
    grid = np.array(starter_grid(tournament))
    image = axes.imshow(grid, cmap="cividis")
    sheet.colorbar(image, label="The starter's chance to win", format=PercentFormatter(1))
    axes.set_xticks(range(len(names)), names, rotation=30, ha="right", rotation_mode="anchor")
    axes.set_yticks(range(len(names)), names)
    title = f"Pig tournament at goal {tournament.goal}, best first"
    axes.set(xlabel="Follower", ylabel="Starter", title=title)
    if len(names) <= MOST_LABELLED_CELLS:
        for (row, column), chance in np.ndenumerate(grid):
            ink = "black" if chance > (grid.min() + grid.max()) / 2 else "white"
            axes.text(column, row, f"{chance:.1%}", ha="center", va="center", color=ink, size=9)
