"""Typer's own help pages, with our headings and examples."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import typer
from typer.core import TyperOption

from dicegames.cli.parsing.options import MORE

if TYPE_CHECKING:  # the type checker must know which methods `HelpPage` overrides
    from typer.core import TyperCommand as Base
else:
    Base = object

MIN_PAGE_WIDTH = 20
MAX_PAGE_WIDTH = 100
# An option stands in a column beside its help. On a narrow page that column shrinks to an indent,
# which puts the help under the option.
TWO_COLUMN_PAGE_WIDTH = 60
OPTION_COLUMN_WIDTH = 22
INDENT = 2
NO_REWRAP = "\b"  # Typer keeps the line breaks of a paragraph that starts with this
# What most people want comes first.
SECTIONS = ("Arguments", "Options", "For a class", "Many trials", "Output", MORE)


def show_help(ctx: Any, param: object = None, wanted: bool = True) -> None:
    """Print a command's help page and end the run. Typer calls this for `--help`.

    We print the page ourselves, so that a pipe gets the same page whatever the terminal's width.
    """
    if wanted and not ctx.resilient_parsing:  # Nothing is printed during Tab completion.
        stream = ctx.obj.screen.out
        ctx.terminal_width = max(MIN_PAGE_WIDTH, min(stream.width, MAX_PAGE_WIDTH))
        stream.line(ctx.get_help())
        raise typer.Exit


class HelpPage(Base):
    """A mixin that lays out the help of a command, or of the whole program.

    Typer keeps the types of `ctx` and `formatter` private, so they are `Any` here.
    """

    def __init__(self, *args: Any, **settings: Any) -> None:
        # The examples end the docstring, and are held back to end the page.
        description, _, examples = settings["help"].partition("Examples:")
        self.examples = examples
        settings["help"] = description
        settings["context_settings"] = {"help_option_names": ["-h", "--help"]}
        super().__init__(*args, **settings)

    def get_help_option(self, ctx: Any) -> TyperOption | None:
        """Return Typer's `--help` option, changed to call `show_help`."""
        option = super().get_help_option(ctx)
        if option:
            option.callback = show_help
            option.rich_help_panel = MORE
        return option

    def command_sections(self) -> Mapping[str, list[tuple[str, str]]]:
        """Return the commands to list, by heading. Only the whole program has any."""
        return {}

    def option_sections(self, ctx: Any) -> Mapping[str, list[tuple[str, str]]]:
        """Return the name and help of each argument and option, by heading."""
        sections: dict[str, list[tuple[str, str]]] = {heading: [] for heading in SECTIONS}
        for param in self.get_params(ctx):
            entry = param.get_help_record(ctx)
            if entry:  # a hidden option has none
                usual_heading = "Options" if isinstance(param, TyperOption) else "Arguments"
                heading = getattr(param, "rich_help_panel", None) or usual_heading
                sections[heading].append(entry)
        return sections

    def format_options(self, ctx: Any, formatter: Any) -> None:
        """Write all that follows the description: commands, arguments, options and examples."""
        first_column = OPTION_COLUMN_WIDTH if formatter.width >= TWO_COLUMN_PAGE_WIDTH else INDENT
        sections = {**self.command_sections(), **self.option_sections(ctx)}
        for heading, entries in sections.items():
            if entries:
                with formatter.section(heading):
                    formatter.write_dl(entries, col_max=first_column)
        with formatter.section("Examples"):
            unindented = self.examples.replace("\n    ", "\n")
            formatter.write_text(NO_REWRAP + unindented)
