"""The options of a simulation."""

from typing import Annotated

import typer

from dicegames.cli.options import DiceSource, OptionGroup, option, refuse, refuse_together
from dicegames.cli.parsers import whole

MAX_TRIALS = 10**9
MAX_JOBS = 256
GROUP = "Many trials"

Details = Annotated[
    bool,
    option(
        "--details",
        "Add the 95% interval, the exact value, how the estimate settled and a histogram.",
        group=GROUP,
    ),
]
Plot = Annotated[
    str | None,
    option("--plot FILE", "Draw the details as .png, .svg or .pdf (plot extra).", group=GROUP),
]
Jobs = Annotated[
    int | None,
    option(
        "--jobs N",
        "Processes to use, which never changes a result. Default: every core, for a long run.",
        whole(1, MAX_JOBS),
        GROUP,
    ),
]


class Lab(OptionGroup):
    def __init__(
        self, ctx: typer.Context, details: Details = False, plot: Plot = None, jobs: Jobs = None
    ) -> None:
        self.args: list[str] = ctx.obj.args
        self.details, self.plot, self.jobs = details, plot, jobs


class Trials(Lab):
    """A game's options for being played many times."""

    def __init__(
        self,
        ctx: typer.Context,
        trials: Annotated[
            int | None,
            option(
                "--trials N",
                "Play N times and print an estimate. Trial i is the game of seed SEED@i.",
                whole(1, MAX_TRIALS),
                GROUP,
            ),
        ] = None,
        each: Annotated[
            bool, option("--each", "Print a row per trial: CSV, or JSON with --json.", group=GROUP)
        ] = False,
        details: Details = False,
        plot: Plot = None,
        jobs: Jobs = None,
    ) -> None:
        super().__init__(ctx, details, plot, jobs)
        self.count, self.each = trials, each
        given = {"--each": each, "--details": details, "--plot": plot is not None, "--jobs": jobs}
        for name in filter(given.get, given):
            if not trials:
                refuse(name, "it needs many games: add --trials N")
        if each:
            refuse_together("--each", "its rows replace the estimate", {"--details": details})

    def check(self, source: DiceSource, save: str | None) -> None:
        others = {"--dice": bool(source.faces), "--save": save}
        refuse_together("--trials", "each trial is a game of its own seed, SEED@i", others)
