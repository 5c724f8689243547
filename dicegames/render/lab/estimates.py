"""Give a simulation's estimate in words, as JSON and as CSV."""

from math import ceil
from typing import NamedTuple

from dicegames.analysis.lab.estimates import Simulation
from dicegames.render.data import csv_table
from dicegames.render.words import Punctuation

MIN_DECIMALS = 3


class EstimateWords(NamedTuple):
    """The words for one command's experiment."""

    doing: str  # with {} for the number of trials
    estimated: str  # what the mean is called
    value: str  # what the histogram counts


WORDING = {
    "expect": EstimateWords("Rolling {} times", "expectation", "Face"),
    "expect-rolls": EstimateWords("Simulating {} turns", "expectation", "Rolls"),
    "pig-turn": EstimateWords("Simulating {} turns", "turn score", "Turn score"),
    "pig-solo": EstimateWords("Simulating {} games", "number of turns", "Turns"),
    "pig-cvc": EstimateWords("Simulating {} games", "share of wins for seat 1", "Turns in a game"),
    "poker": EstimateWords("Simulating {} games", "final money", "Final money"),
}


def heading(command: str, trials: int, punctuation: Punctuation) -> str:
    """Return the line that comes before the trials, such as "Rolling 1000 times..."."""
    return WORDING[command].doing.format(trials) + punctuation.ellipsis


def conclusion(command: str, estimate: float, trials: int) -> str:
    """Return the line that gives the estimate, such as "Estimated expectation: 3.512"."""
    return f"Estimated {WORDING[command].estimated}: {rounded(estimate, trials)}"


def rounded(value: float, trials: int, sign: str = "") -> str:
    """Write a value with as many decimals as its trials deserve. A `sign` of "+" gives "+0.012".

    Up to a million trials get three decimals. A hundred times the trials give a tenth of the error,
    and so one more decimal.
    """
    power_of_ten = len(str(trials - 1))  # 1,000 trials give 3, and 1,001 give 4.
    decimals = max(MIN_DECIMALS, ceil(power_of_ten / 2))
    return f"{value:{sign}z.{decimals}f}"  # "z" turns -0.000 into 0.000


def estimate_record(simulation: Simulation, details: bool) -> dict[str, object]:
    """Return the fields that JSON and CSV share."""
    experiment = simulation.experiment
    record: dict[str, object] = {
        "command": experiment.command,
        "seed": experiment.seed,
        **simulation.result._asdict(),
        "exact": experiment.exact(),
        **experiment.settings,
    }
    if details:
        broke = simulation.broke_chance
        if broke is not None:
            record["broke_estimate"] = broke.simulated
            record["broke_exact"] = broke.exact
        record["histogram"] = dict(sorted(simulation.tally.items()))
        record["convergence"] = [
            {"trials": step.trials, "estimate": step.estimate} for step in simulation.convergence
        ]
    return record


def estimate_json(simulation: Simulation, details: bool) -> dict[str, object]:
    """Return the object that `--json` prints."""
    record = estimate_record(simulation, details)
    if details:
        record["exact_histogram"] = simulation.experiment.chances
        if simulation.experiment.is_share:  # Trials are wins or losses, so add the games' lengths.
            record["lengths"] = dict(sorted(simulation.lengths.items()))
    return record


def estimate_csv(simulation: Simulation, details: bool) -> str:
    """Return a header and one row of CSV. The details' lists become cells of `key:value` pairs."""
    row: dict[str, object] = {}
    for name, value in estimate_record(simulation, details).items():
        if name == "interval":
            row["low"], row["high"] = simulation.result.interval or (None, None)
        else:
            row[name] = value
    if details:
        row["convergence"] = {step.trials: step.estimate for step in simulation.convergence}
    return csv_table([row])
