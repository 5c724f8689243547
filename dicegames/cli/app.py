"""The Typer app. Only the command that is run gets imported and built, so that it starts fast."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup, TyperOption
from typer.main import get_command, get_command_from_info
from typer.models import CommandInfo

from dicegames import __version__
from dicegames.cli.options import Invocation, Seed, with_groups

PROGRAM = "dicegames"

# Each command's module, under its heading in the help.
COMMANDS = {
    "Play": {"pig-play": "pig", "poker": "poker"},
    "Watch and simulate": {
        "roll": "rolls",
        "expect": "estimates",
        "expect-rolls": "estimates",
        "pig-turn": "pig",
        "pig-solo": "pig",
        "pig-cvc": "pig",
    },
    "Exact answers": {
        "pig-odds": "pig_odds",
        "pig-tournament": "pig_odds",
        "poker-odds": "poker_odds",
    },
    "Saved games": {"resume": "saves", "replay": "saves", "review": "saves"},
}
MODULES = {name: module for group in COMMANDS.values() for name, module in group.items()}


def show_help(ctx: Any, param: object = None, wanted: bool = True) -> None:
    if wanted and not ctx.resilient_parsing:
        from dicegames.cli.help import help_page
        from dicegames.render import help

        help.show_help(ctx.obj.screen.out, help_page(ctx, COMMANDS))
        raise typer.Exit


HELP = TyperOption(
    param_decls=["-h", "--help"],
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=show_help,
    help="Show this help.",
)


class Command(TyperCommand):
    def get_help_option(self, ctx: Any) -> TyperOption:
        return HELP

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Let `-5` reach its argument, to be refused by name and not as an unknown option."""
        valued = {
            name
            for param in self.params
            if isinstance(param, TyperOption) and not param.is_flag
            for name in param.opts
        }
        shielded = [
            f" {arg}" if re.match(r"-[0-9.]", arg) and before not in valued else arg
            for before, arg in zip(["", *args], args, strict=False)
        ]
        return super().parse_args(ctx, shielded)


@cache
def build_command(name: str) -> Any:
    function = getattr(
        import_module(f"dicegames.cli.commands.{MODULES[name]}"), name.replace("-", "_")
    )
    info = CommandInfo(name, cls=Command, callback=with_groups(function))
    return get_command_from_info(info, pretty_exceptions_short=True, rich_markup_mode=None)


class LazyCommands(Mapping[str, Any]):
    def __getitem__(self, name: str) -> Any:
        return build_command(name)

    def __iter__(self) -> Iterator[str]:
        return iter(MODULES)

    def __len__(self) -> int:
        return len(MODULES)


class Group(TyperGroup):
    def __init__(self, **settings: Any) -> None:
        settings["commands"] = LazyCommands()
        super().__init__(**settings)

    def get_help_option(self, ctx: Any) -> TyperOption:
        return HELP


def show_version(ctx: typer.Context, wanted: bool) -> None:
    if wanted and not ctx.resilient_parsing:
        ctx.obj.screen.out.line(f"{PROGRAM} {__version__}")
        raise typer.Exit


def dicegames(
    ctx: typer.Context,
    seed: Seed = None,
    version: Annotated[
        bool,
        typer.Option("--version", callback=show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Play, simulate and solve two dice games: Pig and Dice Poker.

    Examples:
        dicegames pig-play
        dicegames expect 1e6 --seed 42 --details
        dicegames pig-odds -h
    """
    invocation: Invocation = ctx.obj
    invocation.seed = seed
    if not ctx.invoked_subcommand:
        show_help(ctx)


def build_app() -> Any:
    app = typer.Typer(cls=Group, rich_markup_mode=None, invoke_without_command=True)
    app.callback()(dicegames)
    return get_command(app)
