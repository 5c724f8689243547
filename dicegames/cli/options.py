"""Declaring and refusing options, and the two groups that most commands share."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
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
    """End the run with a usage error about the named option or argument."""
    raise typer.BadParameter(cause, param_hint=f"'{name}'")


@contextmanager
def blamed_on(name: str) -> Iterator[None]:
    """Report a `ValueError` in the `with` block as a usage error about the named option."""
    try:
        yield
    except ValueError as error:
        refuse(name, str(error))


def refuse_together(name: str, why: str, others: Mapping[str, object]) -> None:
    """Refuse `name` if any of the `others` was given too: if its value is not None or False."""
    for other, value in others.items():
        if value is not None and value is not False:
            shown = other if value is True else f"{other} {quoted(value)}"
            refuse(name, f"it can't be combined with {shown}: {why}")


def explained(parse: Parser) -> Callable[[object], object]:
    """Wrap a parser so that the user sees its `ValueError`'s message, which Typer would drop."""

    def parser(value: object) -> object:
        if not isinstance(value, str):  # Typer passes defaults through here too
            return value
        try:
            return parse(value)
        except ValueError as error:
            raise typer.BadParameter(str(error)) from None

    return parser


def option(
    names: str,
    help: str,
    parse: Parser = str,
    default: object = None,
    group: str = "",
    offer: Iterable[str] | None = None,
    **settings: Any,
) -> Any:
    """Declare an option, to stand as the default of a command's parameter.

    `names` is as the help shows it: `--goal N` takes a value, and `-q --quiet` doesn't. `group` is
    its heading in the help, `offer` is what a shell may complete it to, and `settings` are Typer's.
    """
    flags = names.split()
    takes_value = not flags[-1].startswith("-")
    if takes_value:
        settings["metavar"] = flags.pop()
        settings["parser"] = explained(parse)
    else:
        default = False
    if offer:
        settings["autocompletion"] = lambda: list(offer)
    return typer.Option(default, *flags, help=help, rich_help_panel=group, **settings)


def argument(
    name: str, help: str, parse: Parser = str, default: object = None, **settings: Any
) -> Any:
    """Declare a positional argument. A default of `...` makes it required."""
    return typer.Argument(default, metavar=name, help=help, parser=explained(parse), **settings)


class OptionGroup:
    """Options that a command takes as one parameter, as `option_groups.py` arranges.

    A subclass's `__init__` declares options and other groups as a command would, and checks them.
    """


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
        self.exits: ExitStack = ctx.obj.exits
        self.screen: Screen = ctx.obj.screen
        self.screen.out.ascii = ascii
        self.screen.err.ascii = ascii
        self.stream = self.screen.out  # where results go
        self.stream.skips_line = no_header and self.format == "csv"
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

        As text, the event is for the caller to tell on `talk`.
        """
        if self.format == "json":
            self.stream.write(json_line(json))
        elif self.format == "csv":
            self.stream.write(csv)

    def show_outcome(self, outcome: str) -> None:
        """Print how a series of events ended, if the format is the quiet one that omits them."""
        if self.format == "quiet":
            self.stream.line(outcome)


def typed_seed(text: str) -> str:
    """Return the one spelling of a seed from the command line or the environment."""
    return normalize_seed(parsers.as_typed(text))


SEED = option(
    "--seed SEED",
    "A number or any text; the same seed gives the same dice. Default: DICEGAMES_SEED, "
    "or else a random one.",
    typed_seed,
)
DICE = option("--dice FACES", 'Use these dice, such as "5 6 6 4".', parsers.faces, group=MORE)


class DiceSource(OptionGroup):
    """The options that choose the dice: a seed, or else the faces given with `--dice`."""

    def __init__(
        self, ctx: typer.Context, seed: str | None = SEED, dice: bytes | None = DICE
    ) -> None:
        self.screen: Screen = ctx.obj.screen
        self.faces = dice or b""
        seed_before_command = ctx.find_root().params["seed"]  # as in `dicegames --seed 1 roll`
        self.seed: str | None = seed or seed_before_command
        self.is_random = False  # the user chose no dice, so the seed is one that we picked
        if dice:
            refuse_together("--dice", "each of them chooses the dice", {"--seed": self.seed})
        elif not self.seed:
            from_environment = os.environ.get("DICEGAMES_SEED", "").strip()
            self.is_random = not from_environment
            with blamed_on("DICEGAMES_SEED"):
                self.seed = typed_seed(from_environment or random_seed())

    def dice(self) -> Iterator[int]:
        """Return the chosen dice, from the first."""
        return DiceStream(self.seed) if self.seed else supplied_dice(self.faces)

    def report_seed(self) -> None:
        """Tell someone at a terminal the seed that was picked, so that they can repeat the run."""
        if self.is_random and self.screen.err.watched:
            self.screen.note(f"Seed: {self.seed} (--seed {self.seed} repeats these dice)", "aside")
