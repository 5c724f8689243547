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
from dicegames.cli.parsing.dice_source import SEED
from dicegames.cli.parsing.help import HelpPage
from dicegames.cli.parsing.option_groups import with_groups
from dicegames.cli.parsing.options import option
from dicegames.cli.parsing.usage_hints import protect_negative_numbers, repeated_option_notes
from dicegames.engine.text import did_you_mean, quoted
from dicegames.render.first_page import show_first_page

PROGRAM = "dicegames"

# The commands, under their headings in the help. Each is in `commands/`, in a file of its name.
SECTIONS = {
    "Play": ["pig-play", "poker"],
    "Improve": ["stats", "practice"],
    "Watch and simulate": ["roll", "expect", "expect-rolls", "pig-turn", "pig-solo", "pig-cvc"],
    "Exact answers": ["pig-odds", "pig-tournament", "poker-odds", "poker-tournament"],
    "Teach": ["check"],
    "Saved games": ["resume", "replay", "review"],
    "Help": ["help"],
}
COMMANDS = [name for names in SECTIONS.values() for name in names]


class Command(HelpPage, TyperCommand):
    """One command, such as `pig-play`."""

    allow_extra_args = True  # so that `parse_args` can refuse them with a hint

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Parse the command line as Typer does, but with more help for the usual mistakes."""
        with_values = self.options_with_values()
        extra = super().parse_args(ctx, protect_negative_numbers(args, with_values))
        if ctx.resilient_parsing:  # True when a shell is completing the line after a Tab.
            return extra
        if extra:
            from dicegames.cli.parsing.extra_argument import (
                extra_argument_message,  # imported late, since its module loads both games
            )

            ctx.fail(extra_argument_message(ctx.info_name, extra[0].strip(), args, with_values))
        # `ctx.obj` is the `Invocation` that `run` in `process.py` makes for this command line.
        for note in repeated_option_notes(args, with_values):
            ctx.obj.screen.note(note)
        return extra

    def options_with_values(self) -> dict[str, TyperOption]:
        """Return the options that need a value, under each of their names."""
        options = {}
        for param in self.params:
            if isinstance(param, TyperOption) and not param.is_flag:
                for name in param.opts:
                    options[name] = param
        return options


@cache
def build_command(name: str) -> Any:
    """Import a command's module, and make a Typer command of the function with its name."""
    python_name = name.replace("-", "_")
    module = import_module(f"dicegames.cli.commands.{python_name}")
    function = getattr(module, python_name)
    info = CommandInfo(name, cls=Command, callback=with_groups(function))
    return get_command_from_info(info, pretty_exceptions_short=True, rich_markup_mode=None)


class Group(HelpPage, TyperGroup):
    """The program as a whole, which builds a command only when Typer asks for it."""

    def list_commands(self, ctx: Any) -> list[str]:
        return list(COMMANDS)

    def command_sections(self) -> Mapping[str, list[tuple[str, str]]]:
        """Return each heading of the help, with the names and summaries of its commands."""
        sections = {}
        for heading, names in SECTIONS.items():
            sections[heading] = [(name, summary_of(name)) for name in names]
        return sections

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        """Return the named command. An unknown name is an error, except during Tab completion."""
        if cmd_name in COMMANDS:
            return build_command(cmd_name)
        if not ctx.resilient_parsing:
            ending = did_you_mean(cmd_name, COMMANDS) or "."
            ctx.fail(f"No such command {quoted(cmd_name)}{ending}")
        return None


def summary_of(name: str) -> str:
    """Return the first line of a command's help."""
    help_text: str = build_command(name).help
    return help_text.splitlines()[0]


def show_version(ctx: typer.Context, wanted: bool) -> None:
    """Print the version and end the run, if `--version` was given."""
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
        listed = {heading: names for heading, names in SECTIONS.items() if heading != "Help"}
        show_first_page(ctx.obj.screen.out, listed)


def build_app() -> Any:
    """Return the whole program, ready to be given a command line."""
    app = typer.Typer(cls=Group, rich_markup_mode=None, invoke_without_command=True)
    app.callback()(dicegames)
    return get_command(app)
