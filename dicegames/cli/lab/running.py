"""Running any experiment: the estimate, a row per trial, the details and the figure."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING

from dicegames.analysis.lab.estimates import Experiment, Pieces, Run, gather, milestones
from dicegames.cli.lab.options import Lab, Trials
from dicegames.cli.options import DiceSource, Output
from dicegames.render.data import Format, column_rows, csv_line, json_line
from dicegames.render.lab import estimates

if TYPE_CHECKING:
    from dicegames.analysis.lab.trials import GameExperiment


def run_experiment(
    experiment: Experiment, trials: int, lab: Lab, source: DiceSource, output: Output
) -> None:
    draw = plotter(lab, source)
    if output.format == "text":
        output.stream.say(estimates.heading(experiment.command, trials, output.stream.marks))
        output.stream.flush()
    if lab.details or lab.plot or output.format in ("json", "csv"):
        stops = milestones(trials) if lab.details or lab.plot else [trials]
        run = gather(experiment, experiment.tallies(stops, lab.jobs), stops)
        show_run(run, lab.details, output)
        source.report_seed()
        draw(run)
    else:
        show_estimate(experiment.command, experiment.mean(trials, lab.jobs), trials, output)
        source.report_seed()


def run_trials(
    experiment: "GameExperiment", trials: Trials, source: DiceSource, output: Output
) -> None:
    assert trials.count
    if not trials.each:
        run_experiment(experiment, trials.count, trials, source, output)
        return
    draw = plotter(trials, source)
    stops = milestones(trials.count)

    def streamed() -> Pieces:
        for tallies, rows in experiment.batches(stops, trials.jobs, partial(spell, output.format)):
            output.stream.write(rows)
            output.stream.flush()
            yield from tallies

    run = gather(experiment, streamed(), stops)
    source.report_seed()
    draw(run)


def spell(output: Format, values: Sequence[int], columns: Mapping[str, Sequence[object]]) -> str:
    if output == "quiet":
        return "".join([f"{value}\n" for value in values])
    header = csv_line(columns) if output != "json" and columns["trial"][0] == 1 else ""
    return header + column_rows(columns, output)


def show_estimate(command: str, estimate: float, trials: int, output: Output) -> None:
    if output.format == "quiet":
        output.stream.line(estimates.figure(estimate, trials))
    else:
        output.stream.say(estimates.conclusion(command, estimate, trials), "bold")


def show_run(run: Run, details: bool, output: Output) -> None:
    stream = output.stream
    if output.format == "json":
        stream.write(json_line(estimates.estimate_record(run, details)))
    elif output.format == "csv":
        stream.write(estimates.estimate_csv(run, details))
    else:
        show_estimate(run.experiment.command, run.result.estimate, run.result.trials, output)
    if details and output.format == "text":
        from dicegames.render.lab.details import details as detail_blocks
        from dicegames.render.report import show_report

        stream.line("")
        show_report(stream, detail_blocks(run, stream))


def plotter(lab: Lab, source: DiceSource) -> Callable[[Run], None]:
    """Refuse a figure that can't be made now, before any work."""
    if lab.plot is None:
        return lambda run: None
    from dicegames.cli.plotting import PlotFile

    file = PlotFile(lab.plot, lab.args, source.seed)
    from dicegames.render.figures import draw_run

    return lambda run: file.write(partial(draw_run, run))
