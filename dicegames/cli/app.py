"""The Typer app. Only the command that is run gets imported and built, so that it starts fast."""

from collections.abc import Mapping
from functools import cache
from importlib import import_module
from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup, TyperOption
from typer.main import get_command, get_command_from_info
from typer.models import CommandInfo

from dicegames import __version__
from dicegames.cli.help import HelpPage
from dicegames.cli.option_groups import with_groups
from dicegames.cli.options import SEED, option
from dicegames.cli.usage_hints import (
    extra_argument_message,
    protect_negative_numbers,
    repeated_option_notes,
)
from dicegames.engine.text import did_you_mean, quoted
from dicegames.render.first_page import show_first_page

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
        "poker-odds": "poker",
        "poker-tournament": "poker",
    },
    "Teach": {"check": "check"},
    "Saved games": {"resume": "saves", "replay": "saves", "review": "saves"},
    "Help": {"help": "help"},
}
MODULES = {name: module for group in COMMANDS.values() for name, module in group.items()}


class Command(HelpPage, TyperCommand):
    allow_extra_args = True  # so that `parse_args` can refuse them with a hint

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Parse the command line as Typer does, but with more help for the usual slips."""
        options = [param for param in self.params if isinstance(param, TyperOption)]
        with_values = {
            name: option for option in options if not option.is_flag for name in option.opts
        }
        extra = super().parse_args(ctx, protect_negative_numbers(args, with_values))
        if ctx.resilient_parsing:  # a shell is completing the line
            return extra
        if extra:
            ctx.fail(extra_argument_message(extra[0].strip(), with_values))
        for note in repeated_option_notes(args, with_values):
            ctx.obj.screen.note(note)
        return extra


@cache
def build_command(name: str) -> Any:
    module = import_module(f"dicegames.cli.commands.{MODULES[name]}")
    function = getattr(module, name.replace("-", "_"))
    info = CommandInfo(name, cls=Command, callback=with_groups(function))
    return get_command_from_info(info, pretty_exceptions_short=True, rich_markup_mode=None)


class Group(HelpPage, TyperGroup):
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
        listed = {heading: names for heading, names in COMMANDS.items() if heading != "Help"}
        show_first_page(ctx.obj.screen.out, listed)


def build_app() -> Any:
    app = typer.Typer(cls=Group, rich_markup_mode=None, invoke_without_command=True)
    app.callback()(dicegames)
    return get_command(app)
