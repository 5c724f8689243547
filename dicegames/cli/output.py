"""The options that choose a format, and the means to print in it."""

from contextlib import ExitStack
from typing import cast

import typer

from dicegames.cli.parsing import parsers
from dicegames.cli.parsing.options import OptionGroup, option, refuse_together
from dicegames.render.data import Format, Result, json_line
from dicegames.render.report import show_report
from dicegames.render.screen.streams import Screen

FORMATS = ("text", "json", "csv")
FORMAT = option(
    "--format FORMAT", "text, json or csv.", parsers.one_of(*FORMATS), group="Output", offer=FORMATS
)


def chosen_format(format: str | None, json: bool, quiet: bool) -> Format:
    """Return the format that `--format`, `--json` and `--quiet` ask for, unless they disagree."""
    if json and format != "json":
        refuse_together("--json", "choose one format", {"--format": format})
    if quiet:
        others = {"--json": json, "--format": None if format == "text" else format}
        refuse_together("--quiet", "it prints just the answer, as text", others)
        return "quiet"
    if json:
        return "json"
    return cast(Format, format or "text")


class Output(OptionGroup):
    """The options that choose a format, and the means to print in it."""

    def __init__(
        self,
        ctx: typer.Context,
        format: str | None = FORMAT,
        json: bool = option("--json", "Short for --format json.", group="Output"),
        quiet: bool = option("-q --quiet", "Just the answer.", group="Output"),
        ascii: bool = option("--ascii", "Punctuation and drawings in plain ASCII.", group="Output"),
        no_header: bool = option("--no-header", "CSV without its header row.", group="Output"),
    ) -> None:
        self.format = chosen_format(format, json, quiet)
        self.no_header = no_header
        self.clean_up: ExitStack = ctx.obj.clean_up
        self.screen: Screen = ctx.obj.screen
        self.screen.out.ascii = ascii
        self.screen.err.ascii = ascii
        self.stream = self.screen.out  # where results go
        self.stream.drops_header = no_header and self.format == "csv"
        # Where a game's questions go, and the transcript that a person needs to answer them.
        self.talk = self.stream if self.format == "text" else self.screen.err

    def show(self, result: Result) -> None:
        """Print a whole result in the chosen format."""
        if self.format == "text":
            show_report(self.stream, result.text)
        elif self.format == "json":
            self.stream.write(json_line(result.json))
        elif self.format == "csv":
            self.stream.write(result.csv)
        else:
            self.stream.line(result.quiet)

    def show_event(self, json: object, csv: str = "") -> None:
        """Print one event of a series as it happens, if the format is JSON or CSV.

        In the text format, the caller must describe the event itself, on the `talk` stream.
        """
        if self.format == "json":
            self.stream.write(json_line(json))
        elif self.format == "csv":
            self.stream.write(csv)

    def show_outcome(self, outcome: str) -> None:
        """Print how a series of events ended, but only for `--quiet`, which shows no events."""
        if self.format == "quiet":
            self.stream.line(outcome)
