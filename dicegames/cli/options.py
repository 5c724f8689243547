"""The options that commands share, in groups that a command takes as one parameter."""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import Any, NamedTuple, NoReturn, cast

import typer

from dicegames.cli import parsers
from dicegames.engine.dice import DiceStream, normalize_seed, random_seed, supplied_dice
from dicegames.engine.text import quoted
from dicegames.render.data import Format, Result, json_line
from dicegames.render.report import show_report
from dicegames.render.screen.streams import Screen

FORMATS = ("text", "json", "csv")
MORE = "More options"  # the help's heading for the options that few people need

Parser = Callable[[str], object]


class Invocation(NamedTuple):
    """What one run of the program shares with its command."""

    screen: Screen
    args: list[str]
    exits: ExitStack  # what must be undone, however the run ends


def refuse(name: str, cause: str) -> NoReturn:
    raise typer.BadParameter(cause, param_hint=f"'{name}'")


@contextmanager
def blamed_on(name: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        refuse(name, str(error))


def refuse_together(name: str, why: str, others: Mapping[str, object]) -> None:
    """Refuse `name` if any of the other options was given too."""
    for other, value in others.items():
        if value is not None and value is not False:
            shown = other if value is True else f"{other} {quoted(value)}"
            refuse(name, f"it can't be combined with {shown}: {why}")


def explained(parse: Parser) -> Callable[[object], object]:
    """Typer would drop a `ValueError`'s message. It passes defaults through here too."""

    def parser(value: object) -> object:
        try:
            return parse(value) if isinstance(value, str) else value
        except ValueError as error:
            raise typer.BadParameter(str(error)) from None

    return parser


def option(
    names: str, help: str, parse: Parser = str, default: object = None, group: str = "", **more: Any
) -> Any:
    """`names` is as the help shows it: `--goal N` takes a value, and `-q --quiet` doesn't."""
    flags = [name for name in names.split() if name.startswith("-")]
    if metavar := names.split()[len(flags) :]:
        more |= {"metavar": metavar[0], "parser": explained(parse)}
    default = default if metavar else False
    if offer := more.pop("offer", None):  # for shell completion
        more["autocompletion"] = lambda: list(offer)
    return typer.Option(default, *flags, help=help, rich_help_panel=group, **more)


def argument(name: str, help: str, parse: Parser = str, default: object = None, **more: Any) -> Any:
    """A default of `...` makes it required."""
    return typer.Argument(default, metavar=name, help=help, parser=explained(parse), **more)


class OptionGroup:
    """Its `__init__` takes options and other groups as a command would, and checks them."""


FORMAT = option(
    "--format FORMAT", "text, json or csv.", parsers.one_of(*FORMATS), None, "Output", offer=FORMATS
)


class Output(OptionGroup):
    def __init__(
        self,
        ctx: typer.Context,
        format: str | None = FORMAT,
        json: bool = option("--json", "Short for --format json.", group="Output"),
        quiet: bool = option("-q --quiet", "Just the answer.", group="Output"),
        ascii: bool = option("--ascii", "Punctuation and drawings in plain ASCII.", group="Output"),
        no_header: bool = option("--no-header", "CSV without its header row.", group="Output"),
    ) -> None:
        if json and format != "json":
            refuse_together("--json", "choose one format", {"--format": format})
        if quiet:
            others = {"--json": json, "--format": None if format == "text" else format}
            refuse_together("--quiet", "it prints just the answer, as text", others)
        self.format = cast(Format, "quiet" if quiet else "json" if json else format or "text")
        self.screen: Screen = ctx.obj.screen
        self.screen.out.ascii = self.screen.err.ascii = ascii
        self.exits: ExitStack = ctx.obj.exits
        self.stream, self.no_header = self.screen.out, no_header
        self.stream.skips_line = no_header and self.format == "csv"
        # Where a game's questions go, and the transcript that a person needs to answer them.
        self.talk = self.stream if self.format == "text" else self.screen.err

    def show(self, result: Result) -> None:
        if self.format == "text":
            show_report(self.stream, result.text)
        elif self.format == "json":
            self.stream.write(json_line(result.json))
        else:
            self.stream.write(result.csv if self.format == "csv" else result.quiet + "\n")


def typed_seed(text: str) -> str:
    return normalize_seed(parsers.as_typed(text))


SEED = option(
    "--seed SEED",
    "A number or any text; the same seed gives the same dice. Default: DICEGAMES_SEED, "
    "or else a random one.",
    typed_seed,
)
DICE = option("--dice FACES", 'Use these dice, such as "5 6 6 4".', parsers.faces, group=MORE)


class DiceSource(OptionGroup):
    def __init__(
        self, ctx: typer.Context, seed: str | None = SEED, dice: bytes | None = DICE
    ) -> None:
        self.screen: Screen = ctx.obj.screen
        self.faces = dice or b""
        self.seed: str | None = seed or ctx.find_root().params["seed"]
        self.picked = False
        if dice:
            refuse_together("--dice", "each of them chooses the dice", {"--seed": self.seed})
        elif not self.seed:
            with blamed_on("DICEGAMES_SEED"):
                default = os.environ.get("DICEGAMES_SEED", "").strip()
                self.picked = not default
                self.seed = typed_seed(default or random_seed())

    def dice(self) -> Iterator[int]:
        return DiceStream(self.seed) if self.seed else supplied_dice(self.faces)

    def report_seed(self) -> None:
        if self.picked and self.screen.err.watched:
            self.screen.note(f"Seed: {self.seed} (--seed {self.seed} repeats these dice)", "aside")
