"""The figure of an experiment: how its estimate settled, and its histogram."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from dicegames.analysis.lab.estimates import Simulation
from dicegames.analysis.lab.histogram import bins_of
from dicegames.render.figures import INK, WASH
from dicegames.render.lab.estimates import WORDING, conclusion, figure

MOST_BINS = 50


def draw_run(run: Simulation, sheet: Figure) -> None:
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


def draw_convergence(axes: Axes, run: Simulation, exact: float | None) -> None:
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


def draw_histogram(axes: Axes, run: Simulation) -> None:
    experiment = run.experiment
    bins = bins_of(*run.spread, MOST_BINS)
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
    axes.margins(y=0.2)
    axes.legend(ncols=2, loc="upper right")
