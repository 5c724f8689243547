"""The Typer app. Only the command that is run gets imported and built, so that it starts fast."""

import re
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from itertools import pairwise
from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup, TyperOption
from typer.main import get_command, get_command_from_info
from typer.models import CommandInfo

from dicegames import __version__
from dicegames.cli.help import Helpful, show_help
from dicegames.cli.options import SEED, option, with_groups
from dicegames.engine.text import did_you_mean, quoted

PROGRAM = "dicegames"

# Each command's module, under its heading in the help.
COMMANDS = {
    "Play": {"pig-play": "pig", "poker": "poker"},
    "Improve": {"stats": "stats", "practice": "practice"},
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
        "pig-tournament": "pig_tournament",
        "poker-odds": "poker_odds",
        "poker-tournament": "poker_tournament",
    },
    "Teach": {"check": "check"},
    "Saved games": {"resume": "saves", "replay": "saves", "review": "saves"},
}
MODULES = {name: module for group in COMMANDS.values() for name, module in group.items()}


class Command(Helpful, TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Let `-5` reach its argument, to be refused by name and not as an unknown option."""
        options = [param for param in self.params if isinstance(param, TyperOption)]
        valued = {name: param for param in options if not param.is_flag for name in param.opts}
        pairs = list(pairwise(["", *args]))
        shielded = [f" {a}" if re.match("-[0-9.]", a) and b not in valued else a for b, a in pairs]
        left = super().parse_args(ctx, shielded)
        given = [(b, a) if b in valued else a.partition("=")[::2] for b, a in pairs]
        for name, param in valued.items():
            values = [value for typed, value in given if typed == name and value]
            if len(set(values)) > 1 and not (param.multiple or ctx.resilient_parsing):
                hint = " Seat 2 is --opponent." * (name == "--strategy" and "--opponent" in valued)
                counts = f"only the last {name} counts, {quoted(values[-1])}"
                ctx.obj.screen.note(f"Note: {counts}.{hint}")
        return left


@cache
def build_command(name: str) -> Any:
    module = import_module(f"dicegames.cli.commands.{MODULES[name]}")
    function = getattr(module, name.replace("-", "_"))
    info = CommandInfo(name, cls=Command, callback=with_groups(function))
    return get_command_from_info(info, pretty_exceptions_short=True, rich_markup_mode=None)


class Group(Helpful, TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return list(MODULES)

    def command_sections(self) -> Mapping[str, list[tuple[str, str]]]:
        return {
            heading: [(name, build_command(name).help.splitlines()[0]) for name in names]
            for heading, names in COMMANDS.items()
        }

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in MODULES and not ctx.resilient_parsing:
            ctx.fail(f"No such command {quoted(cmd_name)}{did_you_mean(cmd_name, MODULES) or '.'}")
        return build_command(cmd_name) if cmd_name in MODULES else None


def show_version(ctx: typer.Context, wanted: bool) -> None:
    if wanted and not ctx.resilient_parsing:
        ctx.obj.screen.out.line(f"{PROGRAM} {__version__}")
        raise typer.Exit


def dicegames(
    ctx: typer.Context,
    seed: str | None = SEED,
    version: bool = option("--version", "Show the version.", callback=show_version, is_eager=True),
) -> None:
    """Play, simulate and solve two dice games: Pig and Dice Poker.

    Examples:
        dicegames pig-play
        dicegames expect 1e6 --seed 42 --details
        dicegames pig-odds -h
    """
    if not ctx.invoked_subcommand:
        show_help(ctx)


def build_app() -> Any:
    app = typer.Typer(cls=Group, rich_markup_mode=None, invoke_without_command=True)
    app.callback()(dicegames)
    return get_command(app)
