"""The tables of `--details`: an estimate's accuracy, how it settled, and its histogram."""

from dicegames.analysis.lab.estimates import Estimate, Simulation
from dicegames.analysis.lab.histogram import Bin, simulation_bins
from dicegames.render.blocks import Block, Table
from dicegames.render.lab.estimates import WORDING, rounded
from dicegames.render.screen.charts import bar
from dicegames.render.screen.streams import Stream
from dicegames.render.words import chance_text

MOST_BINS = 24
BAR_WIDTH = 16
NARROW_BAR_WIDTH = 6
WIDE_SCREEN = 70  # the columns that a histogram needs for bars of the full width
POWERS_OF_TEN = [10**power for power in range(1, 13)]
UNKNOWN = "not computed"


def details(simulation: Simulation, stream: Stream) -> list[Block]:
    """Return the three tables, drawn to suit the stream that will show them."""
    exact = simulation.experiment.exact()
    return [
        summary_table(simulation, exact),
        convergence_table(simulation, exact),
        histogram_table(simulation, stream),
    ]


def interval_text(estimate: Estimate, trials: int) -> str:
    """Write an estimate's interval, with the decimals that suit this many trials."""
    if estimate.interval is None:
        return "needs 2 trials"
    low, high = estimate.interval
    return f"{rounded(low, trials)} to {rounded(high, trials)}"


def broke_text(chance: float | None) -> str:
    """Write the chance of going broke as a percentage, to three significant digits."""
    if chance is None:
        return UNKNOWN
    text = f"{100 * chance:.3g}%"
    # Only a certainty is shown as "100%". `chance_text` writes ">99.9%" for a near one.
    return chance_text(chance, places=1) if text == "100%" and chance < 1 else text


def summary_table(simulation: Simulation, exact: float | None) -> Table:
    """Return the table that sets the estimate's interval beside the exact mean."""
    result = simulation.result
    more_trials = 100 * result.trials  # rounding as if for this many can show one more decimal
    rows = [("95% interval", interval_text(result, result.trials))]
    if result.standard_error is not None:
        rows.append(("Standard error", rounded(result.standard_error, more_trials)))
    rows.append(("Exact value", UNKNOWN if exact is None else rounded(exact, more_trials)))
    if result.interval is not None and exact is not None:
        low, high = result.interval
        rows.append(("Inside the interval", "yes" if low <= exact <= high else "no"))
    broke = simulation.broke_chance
    if broke is not None:
        rows.append(("Chance of going broke, simulated", broke_text(broke.simulated)))
        rows.append(("Chance of going broke, exact", broke_text(broke.exact)))
    return Table("", ("Figure", "Value"), rows)


def convergence_table(simulation: Simulation, exact: float | None) -> Table:
    """Return the table of the estimate after 10 trials, 100 and so on, and after them all."""
    trials = simulation.result.trials
    header = ["Trials", "Estimate", "95% interval"]
    if exact is not None:
        header.append("Error")
    rows = []
    for step in simulation.convergence:
        if step.trials in POWERS_OF_TEN or step.trials == trials:
            row = [f"{step.trials:,}", rounded(step.estimate, trials), interval_text(step, trials)]
            if exact is not None:
                row.append(rounded(step.estimate - exact, trials, sign="+"))
            rows.append(row)
    return Table("How the estimate settled", header, rows, words=())


def bin_label(bin: Bin) -> str:
    """Return the values that a bin holds, such as "7", "10-14" or ">=40"."""
    if bin.open_below:
        return f"<={bin.high}"
    if bin.open_above:
        return f">={bin.low}"
    return str(bin.low) if bin.low == bin.high else f"{bin.low}-{bin.high}"


def histogram_table(simulation: Simulation, stream: Stream) -> Table:
    """Return the table of each bin's share of the trials, and its exact chance if that is known."""
    bins = simulation_bins(simulation, MOST_BINS)
    tallest = max(max(bin.share, bin.exact or 0) for bin in bins)
    width = BAR_WIDTH if stream.width >= WIDE_SCREEN else NARROW_BAR_WIDTH

    def number_and_bar(share: float) -> list[str]:
        number = chance_text(share) if stream.is_terminal else f"{share:.2%}"  # as scripts expect
        return [number, bar(stream, share / tallest, width)]

    header = [WORDING[simulation.experiment.command].value, "Simulated", ""]
    if bins[0].exact is not None:
        header += ["Exact", ""]
    rows = []
    for bin in bins:
        row = [bin_label(bin), *number_and_bar(bin.share)]
        if bin.exact is not None:
            row += number_and_bar(bin.exact)
        rows.append(row)
    return Table("Histogram", header, rows, words=(), bars=(2, 4))
