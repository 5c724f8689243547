"""`--details`: the estimate beside the exact answer, how it settled, and its histogram."""

from dicegames.analysis.lab.estimates import Estimate, Simulation
from dicegames.analysis.lab.histogram import Bin, bins_of
from dicegames.render.blocks import Block, Table
from dicegames.render.lab.estimates import WORDING, broke, figure
from dicegames.render.screen.charts import bar
from dicegames.render.screen.streams import Stream

MOST_BINS = 24
BAR_WIDTH = 16
UNKNOWN = "not computed"


def details(run: Simulation, stream: Stream) -> list[Block]:
    exact = run.experiment.exact()
    return [summary(run, exact), convergence(run, exact), histogram(run, stream)]


def interval(estimate: Estimate, trials: int) -> str:
    ends = (figure(end, trials) for end in estimate.interval or ())
    return " to ".join(ends) or "needs 2 trials"


def summary(run: Simulation, exact: float | None) -> Table:
    trials, _, error, ends = run.result
    rows = [("95% interval", interval(run.result, trials))]
    if error is not None:
        rows.append(("Standard error", figure(error, 100 * trials)))
    rows.append(("Exact value", UNKNOWN if exact is None else figure(exact, 100 * trials)))
    if ends and exact is not None:
        rows.append(("Inside the interval", "yes" if ends[0] <= exact <= ends[1] else "no"))
    for label, chance in zip(("simulated", "exact"), broke(run).values(), strict=False):
        shown = UNKNOWN if chance is None else f"{100 * chance:.3g}%"
        rows.append((f"Chance of going broke, {label}", shown))
    return Table("", ("Figure", "Value"), rows)


def convergence(run: Simulation, exact: float | None) -> Table:
    trials = run.result.trials
    rows = []
    for step in run.convergence:
        if step.trials == trials or str(step.trials).startswith("10"):
            row = [f"{step.trials:,}", figure(step.estimate, trials), interval(step, trials)]
            error = [] if exact is None else [figure(step.estimate - exact, trials, "+")]
            rows.append(row + error)
    header = ("Trials", "Estimate", "95% interval", "Error")[: len(rows[0])]
    return Table("How the estimate settled", header, rows, words=())


def bin_label(bin: Bin) -> str:
    if bin.open_below or bin.open_above:
        return f"<={bin.high}" if bin.open_below else f">={bin.low}"
    return str(bin.low) if bin.low == bin.high else f"{bin.low}-{bin.high}"


def histogram(run: Simulation, stream: Stream) -> Table:
    experiment = run.experiment
    bins = bins_of(*run.spread, MOST_BINS)
    tallest = max(max(bin.share, bin.exact or 0) for bin in bins)
    width = BAR_WIDTH if stream.width >= 70 else 6
    rows = []
    for bin in bins:
        row = [bin_label(bin)]
        for share in (bin.share, bin.exact):
            row += [] if share is None else [f"{share:.2%}", bar(stream, share / tallest, width)]
        rows.append(row)
    header = (WORDING[experiment.command].value, "Simulated", "", "Exact", "")[: len(rows[0])]
    return Table("Histogram", header, rows, words=(), bars=(2, 4))
