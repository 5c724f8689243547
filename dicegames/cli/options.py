"""The options that commands share, in groups that a command takes as one parameter."""

import inspect
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import wraps
from typing import Annotated, Any, NoReturn, cast

import typer

from dicegames.cli import parsers
from dicegames.engine.dice import Row, normal_seed, random_seed, supplied
from dicegames.engine.errors import quoted
from dicegames.render.data import Format
from dicegames.render.screen.streams import Screen

FORMATS = ("text", "json", "csv")


class Invocation:
    """What one run of the program shares with its command."""

    def __init__(self, screen: Screen, args: list[str]) -> None:
        self.screen = screen
        self.args = args
        self.seed: str | None = None  # given before the command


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


def explained(parse: Callable[[str], object]) -> Callable[[object], object]:
    """Typer would drop a `ValueError`'s message. It passes defaults through here too."""

    def parser(value: object) -> object:
        try:
            return parse(value) if isinstance(value, str) else value
        except ValueError as error:
            raise typer.BadParameter(str(error)) from None

    return parser


def option(
    names: str, help: str, parse: Callable[[str], object] = str, group: str = "", **more: Any
) -> Any:
    """`names` is as the help shows it: `--goal N` takes a value, and `-q --quiet` doesn't."""
    flags = [name for name in names.split() if name.startswith("-")]
    if metavar := names.split()[len(flags) :]:
        more |= {"metavar": metavar[0], "parser": explained(parse)}
    return typer.Option(*flags, help=help, rich_help_panel=group, **more)


def argument(name: str, help: str, parse: Callable[[str], object] = str, **more: Any) -> Any:
    return typer.Argument(metavar=name, help=help, parser=explained(parse), **more)


def offering(*words: str) -> Callable[[], list[str]]:
    """For shell completion."""
    return lambda: list(words)


class OptionGroup:
    """Its `__init__` declares options as a command would, and checks them against each other."""


def with_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Show Typer each group's options in place of the group, and hand the command the group."""
    parameters: dict[str, inspect.Parameter] = {}
    groups: dict[str, tuple[type[OptionGroup], list[str]]] = {}
    own = inspect.signature(command).parameters
    for name, parameter in own.items():
        kind = parameter.annotation
        if isinstance(kind, type) and issubclass(kind, OptionGroup):
            members = inspect.signature(kind).parameters
            groups[name] = kind, list(members)
            parameters |= members
        else:
            parameters[name] = parameter

    @wraps(command)
    def flattened(**values: object) -> None:
        built = {
            name: kind(**{member: values[member] for member in members})
            for name, (kind, members) in groups.items()
        }
        command(**{name: (values | built)[name] for name in own})

    by_name = [p.replace(kind=inspect.Parameter.KEYWORD_ONLY) for p in parameters.values()]
    flattened.__dict__["__signature__"] = inspect.Signature(by_name)
    flattened.__annotations__ = {}
    return flattened


class Output(OptionGroup):
    def __init__(
        self,
        ctx: typer.Context,
        format: Annotated[
            str | None,
            option(
                "--format FORMAT",
                "text (the default), json or csv.",
                parsers.one_of(*FORMATS),
                "Output",
                autocompletion=offering(*FORMATS),
            ),
        ] = None,
        json: Annotated[bool, option("--json", "Short for --format json.", group="Output")] = False,
        quiet: Annotated[bool, option("-q --quiet", "Just the answer.", group="Output")] = False,
        ascii: Annotated[
            bool, option("--ascii", "Punctuation and drawings in plain ASCII.", group="Output")
        ] = False,
    ) -> None:
        if json and format != "json":
            refuse_together("--json", "choose one format", {"--format": format})
        if quiet:
            others = {"--json": json, "--format": None if format == "text" else format}
            refuse_together("--quiet", "it prints just the answer, as text", others)
        self.format = cast(Format, "quiet" if quiet else "json" if json else format or "text")
        self.screen: Screen = ctx.obj.screen
        self.screen.ascii = ascii
        self.stream = self.screen.out
        # Where a game's questions go, and the transcript that a person needs to answer them.
        self.talk = self.stream if self.format == "text" else self.screen.err


def typed_seed(text: str) -> str:
    return normal_seed(parsers.as_typed(text))


Seed = Annotated[
    str | None,
    option(
        "--seed SEED",
        "A number or any text; the same seed gives the same dice. Default: DICEGAMES_SEED, "
        "or else a random one.",
        typed_seed,
        "Dice",
    ),
]


class DiceSource(OptionGroup):
    def __init__(
        self,
        ctx: typer.Context,
        seed: Seed = None,
        dice: Annotated[
            bytes | None,
            option("--dice FACES", 'Use these dice, such as "5 6 6 4".', parsers.faces, "Dice"),
        ] = None,
    ) -> None:
        self.screen: Screen = ctx.obj.screen
        self.faces = dice or b""
        self.seed: str | None = seed or ctx.obj.seed
        self.picked = False
        if dice:
            refuse_together("--dice", "each of them chooses the dice", {"--seed": self.seed})
        elif not self.seed:
            with blamed_on("DICEGAMES_SEED"):
                default = os.environ.get("DICEGAMES_SEED", "").strip()
                self.picked = not default
                self.seed = typed_seed(default or random_seed())

    def row(self) -> Iterator[int]:
        return Row(self.seed) if self.seed else supplied(self.faces)

    def report_seed(self) -> None:
        if self.picked and self.screen.err.terminal:
            self.screen.note(f"Seed: {self.seed} (--seed {self.seed} repeats these dice)", "aside")
