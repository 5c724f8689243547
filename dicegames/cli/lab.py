"""Running any experiment: the estimate, a row per trial, the details and the figure."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING

from dicegames.analysis.lab.estimates import Experiment, Pieces, Simulation, gather, milestones
from dicegames.cli.options import DiceSource, OptionGroup, Output, option, refuse, refuse_together
from dicegames.cli.parsers import whole
from dicegames.cli.plotting import Plot
from dicegames.render.data import Format, column_rows, json_line
from dicegames.render.lab import estimates
from dicegames.render.report import show_report

if TYPE_CHECKING:
    from dicegames.analysis.lab.trials import GameExperiment

lab_option = partial(option, group="Many trials")

DETAILS = lab_option(
    "--details", "Add the 95% interval, the exact value, how the estimate settled and a histogram."
)
JOBS = lab_option(
    "--jobs N", "Processes to use, which never changes a result. Default: all cores.", whole(1, 256)
)
TRIALS = lab_option(
    "--trials N", "Estimate from N games. Trial i is the game of seed SEED@i.", whole(1, 10**9)
)
EACH = lab_option("--each", "Print a row per trial: CSV, or JSON with --json.")


class Lab(OptionGroup):
    def __init__(
        self,
        *,
        source: DiceSource,
        details: bool = DETAILS,
        jobs: int | None = JOBS,
        output: Output,
        plot: Plot,
    ) -> None:
        self.source, self.output, self.plot = source, output, plot
        self.details, self.jobs = details, jobs

    def run(self, experiment: Experiment, trials: int) -> None:
        stream, detailed = self.output.stream, self.details or self.plot.path
        if self.output.format == "text":
            stream.say(estimates.heading(experiment.command, trials, stream.marks))
            stream.flush()
        if detailed or self.output.format in ("json", "csv"):
            stops = milestones(trials) if detailed else [trials]
            run = gather(experiment, experiment.tallies(stops, self.jobs), stops)
            self.show_run(run)
            self.conclude(run)
        else:
            self.show_estimate(experiment.command, experiment.mean(trials, self.jobs), trials)
            self.source.report_seed()

    def run_each(self, experiment: "GameExperiment", trials: int) -> None:
        if self.output.format == "text":  # which here is CSV
            self.output.stream.skips_line = self.output.no_header
        stops, formatter = milestones(trials), partial(trial_lines, self.output.format)

        def streamed() -> Pieces:
            for tallies, lines in experiment.batches(stops, self.jobs, formatter):
                self.output.stream.write(lines)
                self.output.stream.flush()
                yield from tallies

        self.conclude(gather(experiment, streamed(), stops))

    def show_estimate(self, command: str, estimate: float, trials: int) -> None:
        if self.output.format == "quiet":
            self.output.stream.line(estimates.figure(estimate, trials))
        else:
            self.output.stream.say(estimates.conclusion(command, estimate, trials), "bold")

    def show_run(self, run: Simulation) -> None:
        stream = self.output.stream
        if self.output.format == "json":
            stream.write(json_line(estimates.estimate_json(run, self.details)))
        elif self.output.format == "csv":
            stream.write(estimates.estimate_csv(run, self.details))
        else:
            self.show_estimate(run.experiment.command, run.result.estimate, run.result.trials)
        if self.details and self.output.format == "text":
            from dicegames.render.lab.details import details

            stream.line("")
            show_report(stream, details(run, stream))
        if run.doubt:
            self.output.screen.note(f"Warning: the trials are {run.doubt} to trust the interval.")

    def conclude(self, run: Simulation) -> None:
        self.source.report_seed()
        if self.plot.path:
            from dicegames.render.lab.figures import draw_run

            self.plot.write(partial(draw_run, run), self.source.seed)


def trial_lines(
    form: Format, values: Sequence[int], columns: Mapping[str, Sequence[object]]
) -> str:
    if form == "quiet":
        return "".join([f"{value}\n" for value in values])
    return column_rows(columns, form, header=columns["trial"][0] == 1)


class Trials(OptionGroup):
    """A game's options for being played many times."""

    def __init__(self, *, trials: int | None = TRIALS, each: bool = EACH, lab: Lab) -> None:
        self.count, self.each, self.lab = trials or 0, each, lab
        given = {
            "--each": each,
            "--details": lab.details,
            "--plot": lab.plot.path,
            "--jobs": lab.jobs,
        }
        for name in filter(given.get, given):
            if not trials:
                refuse(name, "it needs many games: add --trials N")
        if each:
            refuse_together("--each", "its rows replace the estimate", {"--details": lab.details})

    def check(self, save: str | None) -> None:
        others = {"--dice": bool(self.lab.source.faces), "--save": save}
        refuse_together("--trials", "each trial is a game of its own seed, SEED@i", others)

    def run(self, experiment: "GameExperiment") -> None:
        (self.lab.run_each if self.each else self.lab.run)(experiment, self.count)
