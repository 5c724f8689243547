"""`help`: the same pages as `-h`."""

import typer

from dicegames.cli.app import COMMANDS
from dicegames.cli.parsing.help import show_help
from dicegames.cli.parsing.options import argument


def help(
    *,
    ctx: typer.Context,
    name: str | None = argument(
        "COMMAND", "The command to explain. Default: all of them.", offer=COMMANDS
    ),
) -> None:
    """Show the help for one command, or for them all.

    Examples:
        dicegames help
        dicegames help pig-play
    """
    root = ctx.find_root()
    if name is None:
        show_help(root)
    else:
        command = root.command.get_command(root, name)  # type: ignore[attr-defined]
        command.make_context(name, ["--help"], parent=root)  # parsing this prints the page
