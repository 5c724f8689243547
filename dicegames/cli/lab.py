"""Run an experiment, and show its estimate, a row per trial, its details or its figure."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING

from dicegames.analysis.lab.estimates import Experiment, Pieces, Simulation, gather, round_stops
from dicegames.cli.output import Output
from dicegames.cli.parsing.dice_source import DiceSource
from dicegames.cli.parsing.options import OptionGroup, argument, option, refuse, refuse_together
from dicegames.cli.parsing.parsers import MAX_GAMES, whole
from dicegames.cli.plotting import Plot
from dicegames.render.data import Format, columns_as_lines, json_line
from dicegames.render.lab import estimates
from dicegames.render.report import show_report

if TYPE_CHECKING:
    from dicegames.analysis.lab.trials import GameExperiment

MAX_DIE_TRIALS = 10**12  # for `expect` and `expect-rolls`
MAX_DICE_IN_SHORT_RUN = 100_000  # With more, `Lab.run` is quicker than engine/estimates.py.

# A default of ... makes an argument required.
DIE_TRIALS = argument("TRIALS", "How many, up to 1e12.", whole(1, MAX_DIE_TRIALS), ...)

lab_option = partial(option, group="Many trials")

DETAILS = lab_option(
    "--details", "Add the 95% interval, the exact value, how the estimate settled and a histogram."
)
JOBS = lab_option(
    "--jobs N", "Processes to use, which never changes a result. Default: all cores.", whole(1, 256)
)
TRIALS = lab_option(
    "--trials N", "Estimate from N games. Trial i is the game of seed SEED@i.", whole(1, MAX_GAMES)
)
EACH = lab_option("--each", "Print a row per trial: CSV, or JSON with --json.")


class Lab(OptionGroup):
    """The options that every experiment takes, and the methods that run an experiment by them."""

    def __init__(
        self,
        *,
        source: DiceSource,
        details: bool = DETAILS,
        jobs: int | None = JOBS,
        output: Output,
        plot: Plot,
    ) -> None:
        self.source = source
        self.details = details
        self.jobs = jobs
        self.output = output
        self.plot = plot

    def is_short_and_plain(self, dice_needed: int) -> bool:
        """Return whether a run is short and shows only its mean, so that a simple loop will do."""
        shows_more = self.details or self.plot.path or self.output.format in ("json", "csv")
        return dice_needed <= MAX_DICE_IN_SHORT_RUN and not shows_more

    def run(self, experiment: Experiment, trials: int) -> None:
        """Run the trials, and show their estimate."""
        self.show_heading(experiment.command, trials)
        if self.details or self.plot.path:  # Both show estimates after 1, 2, 5, 10... trials.
            self.run_in_full(experiment, stops=round_stops(trials))
        elif self.output.format in ("json", "csv"):
            self.run_in_full(experiment, stops=[trials])
        else:  # only the mean is shown, and that can be quicker to find
            self.show_mean(experiment.command, experiment.mean(trials, self.jobs), trials)

    def show_heading(self, command: str, trials: int) -> None:
        """Say what is being estimated, before the wait for the result."""
        stream = self.output.stream
        if self.output.format == "text":
            stream.say(estimates.heading(command, trials, stream.punctuation))
            stream.flush()

    def show_mean(self, command: str, mean: float, trials: int) -> None:
        """End a run that shows nothing but its mean."""
        self.show_estimate(command, mean, trials)
        self.source.report_seed()

    def run_in_full(self, experiment: Experiment, stops: list[int]) -> None:
        """Tally the trials and show the result, taking an estimate after each number in `stops`."""
        # Each piece is a tally of some of the trials, and `gather` adds the pieces up.
        simulation = gather(experiment, experiment.pieces(stops, self.jobs), stops)
        self.show_simulation(simulation)
        self.finish(simulation)

    def run_each(self, experiment: "GameExperiment", trials: int) -> None:
        """Run the trials, and print a row for each as soon as its batch is done."""
        stream = self.output.stream
        if self.output.format == "text":  # the rows are CSV even so, and --no-header applies
            stream.drops_header = self.output.no_header
        stops = round_stops(trials)
        formatter = partial(trial_lines, self.output.format)

        def print_and_yield_pieces() -> Pieces:
            for batch in experiment.batches(stops, self.jobs, formatter):
                stream.write(batch.lines)
                stream.flush()
                yield from batch.pieces

        self.finish(gather(experiment, print_and_yield_pieces(), stops))

    def show_estimate(self, command: str, estimate: float, trials: int) -> None:
        """Show the estimate in a sentence, or as a bare number for `--quiet`."""
        if self.output.format == "quiet":
            self.output.stream.line(estimates.rounded(estimate, trials))
        else:
            self.output.stream.say(estimates.conclusion(command, estimate, trials), "bold")

    def show_simulation(self, simulation: Simulation) -> None:
        """Show the result in the chosen format, with a warning if its interval is doubtful."""
        stream = self.output.stream
        if self.output.format == "json":
            stream.write(json_line(estimates.estimate_json(simulation, self.details)))
        elif self.output.format == "csv":
            stream.write(estimates.estimate_csv(simulation, self.details))
        else:
            result = simulation.result
            self.show_estimate(simulation.experiment.command, result.estimate, result.trials)
        if self.details and self.output.format == "text":
            from dicegames.render.lab.details import details

            stream.line("")
            show_report(stream, details(simulation, stream))
        if simulation.doubt:
            warning = f"Warning: the trials are {simulation.doubt} to trust the interval."
            self.output.screen.note(warning)

    def finish(self, simulation: Simulation) -> None:
        """Report the seed, and write the figure if one was asked for."""
        self.source.report_seed()
        if self.plot.path:
            from dicegames.render.lab.figures import draw_simulation

            self.plot.write(partial(draw_simulation, simulation), self.source.seed)


def trial_lines(
    output: Format, values: Sequence[int], columns: Mapping[str, Sequence[object]]
) -> str:
    """Return a line for each trial of a batch: its columns, or only its value for `--quiet`."""
    if output == "quiet":
        return "".join([f"{value}\n" for value in values])
    is_first_batch = columns["trial"][0] == 1
    return columns_as_lines(columns, output, header=is_first_batch)


class Trials(OptionGroup):
    """A game's options for being played many times."""

    def __init__(self, *, trials: int | None = TRIALS, each: bool = EACH, lab: Lab) -> None:
        self.count = trials or 0  # 0 means to play one ordinary game
        self.each = each
        self.lab = lab
        needing_trials = {
            "--each": each,
            "--details": lab.details,
            "--plot": lab.plot.path,
            "--jobs": lab.jobs,
        }
        for name, given in needing_trials.items():
            if given and not trials:
                refuse(name, "it needs many games: add --trials N")
        if each:
            refuse_together("--each", "its rows replace the estimate", {"--details": lab.details})

    def check(self, save: str | None) -> None:
        """Refuse the options that make sense only for a single game."""
        others = {"--dice": bool(self.lab.source.faces), "--save": save}
        refuse_together("--trials", "each trial is a game of its own seed, SEED@i", others)

    def run(self, experiment: "GameExperiment") -> None:
        """Play the trials, and show a row for each or their estimate."""
        if self.each:
            self.lab.run_each(experiment, self.count)
        else:
            self.lab.run(experiment, self.count)
