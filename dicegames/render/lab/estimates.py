"""An estimate in words and as data."""

from typing import NamedTuple

from dicegames.analysis.lab.estimates import Simulation, broke_chance
from dicegames.render.data import csv_table
from dicegames.render.words import Marks


class EstimateWords(NamedTuple):
    doing: str
    estimated: str
    value: str  # what one trial gives


WORDING = {
    "expect": EstimateWords("Rolling {} times", "expectation", "Face"),
    "expect-rolls": EstimateWords("Simulating {} turns", "expectation", "Rolls"),
    "pig-turn": EstimateWords("Simulating {} turns", "turn score", "Turn score"),
    "pig-solo": EstimateWords("Simulating {} games", "number of turns", "Turns"),
    "pig-cvc": EstimateWords("Simulating {} games", "share of wins for seat 1", "Turns in a game"),
    "poker": EstimateWords("Simulating {} games", "final money", "Final money"),
}


def heading(command: str, trials: int, marks: Marks) -> str:
    return WORDING[command].doing.format(trials) + marks.ellipsis


def figure(value: float, trials: int, sign: str = "") -> str:
    """Three decimals up to 1e6 trials, and one more for each hundredfold."""
    decimals = max(3, (len(str(trials - 1)) + 1) // 2)
    return f"{value:{sign}z.{decimals}f}"


def conclusion(command: str, estimate: float, trials: int) -> str:
    return f"Estimated {WORDING[command].estimated}: {figure(estimate, trials)}"


def broke(run: Simulation) -> dict[str, float | None]:
    """The chance of going broke, in a game that has one."""
    below = run.experiment.broke_below
    if below is None:
        return {}
    chances = run.experiment.chances
    exact = broke_chance(chances, below) if chances else None
    return {"broke_estimate": broke_chance(run.tally, below), "broke_exact": exact}


def estimate_record(run: Simulation, details: bool) -> dict[str, object]:
    experiment = run.experiment
    record = {"command": experiment.command, "seed": experiment.seed, **run.result._asdict()}
    record |= {"exact": experiment.exact(), **experiment.settings}
    if details:
        record |= broke(run)
        record["histogram"] = dict(sorted(run.tally.items()))
        record["convergence"] = [
            {"trials": step.trials, "estimate": step.estimate} for step in run.convergence
        ]
    return record


def estimate_json(run: Simulation, details: bool) -> dict[str, object]:
    record = estimate_record(run, details)
    if details:
        record["exact_histogram"] = run.experiment.chances
        if run.experiment.is_share:
            record["lengths"] = dict(sorted(run.lengths.items()))
    return record


def estimate_csv(run: Simulation, details: bool) -> str:
    """One row. The details' lists become cells of `key:value` pairs."""
    row: dict[str, object] = {}
    for name, value in estimate_record(run, details).items():
        if name == "interval":
            row["low"], row["high"] = run.result.interval or (None, None)
        else:
            row[name] = value
    if details:
        row["convergence"] = {step.trials: step.estimate for step in run.convergence}
    return csv_table([row])
