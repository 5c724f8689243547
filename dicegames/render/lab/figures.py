"""Draw the figure of a simulation for `--plot`: how its estimate settled, and its histogram."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from dicegames.analysis.lab.estimates import Estimate, Simulation
from dicegames.analysis.lab.histogram import simulation_bins
from dicegames.render.figures import DARK_BLUE, PALE_BLUE
from dicegames.render.lab.estimates import WORDING, conclusion, rounded

MOST_BINS = 50
BAR_SHARE = 0.85  # of its bin's width, which leaves a gap between bars
# The first few trials swing so widely that they would flatten the rest of a long run.
LONG_RUN = 100
FIRST_SHOWN_OF_LONG_RUN = 10
SHORT_LABELS_FROM = 100_000  # trials


def draw_simulation(simulation: Simulation, figure: Figure) -> None:
    """Draw the title, and the two charts side by side."""
    figure.set_size_inches(10, 4.4)
    left, right = figure.subplots(1, 2)
    exact = simulation.experiment.exact()
    figure.suptitle(title(simulation, exact))
    draw_convergence(left, simulation, exact)
    draw_histogram(right, simulation)


def title(simulation: Simulation, exact: float | None) -> str:
    """Return the estimate in words, with the number of trials and any exact mean."""
    trials = simulation.result.trials
    text = conclusion(simulation.experiment.command, simulation.result.estimate, trials)
    text += " from 1 trial" if trials == 1 else f" from {trials:,} trials"
    if exact is not None:
        text += f" (exact: {rounded(exact, trials)})"
    return text


def draw_convergence(axes: Axes, simulation: Simulation, exact: float | None) -> None:
    """Draw the estimate and its interval against the number of trials so far."""
    steps = simulation.convergence
    if simulation.result.trials >= LONG_RUN:
        steps = [step for step in steps if step.trials >= FIRST_SHOWN_OF_LONG_RUN]
    draw_intervals(axes, steps)
    trials = [step.trials for step in steps]
    estimates = [step.estimate for step in steps]
    axes.plot(trials, estimates, "o-", color=DARK_BLUE, markersize=3.5, label="Estimate")
    if exact is not None:
        axes.axhline(exact, color="black", linestyle="--", linewidth=1, label="Exact value")
    axes.set(xscale="log", xlabel="Trials", title="How the estimate settled")
    axes.xaxis.set_major_formatter(trials_label)
    axes.tick_params(axis="x", which="minor", labelbottom=False)
    axes.ticklabel_format(axis="y", useOffset=False, style="plain")
    axes.legend()
    axes.set_ylabel(WORDING[simulation.experiment.command].estimated.capitalize())


def draw_intervals(axes: Axes, steps: list[Estimate]) -> None:
    """Shade the band that the estimates' intervals make, if any has one."""
    intervals = {step.trials: step.interval for step in steps if step.interval is not None}
    if intervals:
        lows = [low for low, _ in intervals.values()]
        highs = [high for _, high in intervals.values()]
        axes.fill_between(
            list(intervals), lows, highs, color=PALE_BLUE, label="95% confidence interval"
        )


def trials_label(trials: float, tick_number: float) -> str:
    """Label a power of ten, as in "1,000" or "1e6". Matplotlib passes the tick's number too."""
    if trials < SHORT_LABELS_FROM:
        return f"{trials:,g}"
    return f"1e{np.log10(trials):.0f}"


def draw_histogram(axes: Axes, simulation: Simulation) -> None:
    """Draw a bar for each bin's share of the trials, and a diamond for any exact chance."""
    bins = simulation_bins(simulation, MOST_BINS)
    middles = [(bin.low + bin.high) / 2 for bin in bins]
    shares = [bin.share for bin in bins]
    width = BAR_SHARE * (bins[0].high - bins[0].low + 1)
    axes.bar(
        middles,
        shares,
        width,
        color=PALE_BLUE,
        edgecolor=DARK_BLUE,
        linewidth=0.6,
        label="Simulated",
    )
    chances = [bin.exact for bin in bins if bin.exact is not None]
    if chances:
        axes.plot(middles, chances, "kD", markersize=3.5, label="Exact")
    label = WORDING[simulation.experiment.command].value
    if simulation.experiment.broke_below is not None:  # then the values are money
        label += " ($)"
    if any(bin.open_below or bin.open_above for bin in bins):
        label += "; an outer bar includes its tail"
    axes.set(xlabel=label, ylabel="Share of trials", title="Histogram")
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
    axes.margins(y=0.2)
    axes.legend(ncols=2, loc="upper right")
