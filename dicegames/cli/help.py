"""Typer's own help pages, with our headings and examples."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import typer
from typer.core import TyperOption

from dicegames.cli.options import MORE

if TYPE_CHECKING:
    from typer.core import TyperCommand as Base
else:
    Base = object

WIDEST = 100
# What most people want comes first.
SECTIONS = ("Arguments", "Options", "Many trials", "Output", MORE)


def show_help(ctx: Any, param: object = None, wanted: bool = True) -> None:
    """Through our own stream, so that a pipe gets the same page whatever the terminal's width."""
    if wanted and not ctx.resilient_parsing:
        stream = ctx.obj.screen.out
        ctx.terminal_width = max(20, min(stream.width, WIDEST))
        stream.line(ctx.get_help())
        raise typer.Exit


class HelpPage(Base):
    """Mixed into commands and the app. Typer keeps the types of `ctx` and `formatter` private."""

    def __init__(self, *args: Any, **settings: Any) -> None:
        settings["help"], _, self.examples = settings["help"].partition("Examples:")
        settings["context_settings"] = {"help_option_names": ["-h", "--help"]}
        super().__init__(*args, **settings)

    def get_help_option(self, ctx: Any) -> TyperOption | None:
        if option := super().get_help_option(ctx):
            option.callback = show_help
            option.rich_help_panel = MORE
        return option

    def command_sections(self) -> Mapping[str, list[tuple[str, str]]]:
        return {}

    def format_options(self, ctx: Any, formatter: Any) -> None:
        sections = {**self.command_sections(), **{heading: [] for heading in SECTIONS}}
        for param in self.get_params(ctx):
            if record := param.get_help_record(ctx):
                kind = f"{param.param_type_name.title()}s"
                sections[getattr(param, "rich_help_panel", None) or kind].append(record)
        for heading, records in sections.items():
            if records:
                with formatter.section(heading):
                    formatter.write_dl(records, col_max=22 if formatter.width >= 60 else 2)
        with formatter.section("Examples"):
            formatter.write_text("\b" + self.examples.replace("\n    ", "\n"))
