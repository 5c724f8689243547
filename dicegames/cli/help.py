"""A command's help page, from its docstring and parameters."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from typer.core import TyperArgument

from dicegames.render.help import Help


def help_page(ctx: Any, groups: Mapping[str, Iterable[str]]) -> Help:
    command = ctx.command
    prose, _, examples = command.help.partition("Examples:")
    sections: dict[str, list[tuple[str, str]]] = defaultdict(list)
    usage = [ctx.command_path]
    if not ctx.parent:
        usage.append("COMMAND")
        for heading, names in groups.items():
            sections[heading] = [(name, summary(command.commands[name])) for name in names]
    for param in command.get_params(ctx):
        if isinstance(param, TyperArgument):
            term = str(param.metavar)
            usage.append(term if param.required else f"[{term}]")
            sections["Arguments"].append((term, str(param.help)))
        elif not param.hidden:
            term = ", ".join(param.opts) + ("" if param.is_flag else f" {param.metavar}")
            sections[param.rich_help_panel or "Options"].append((term, param.help))
    paragraphs = [" ".join(paragraph.split()) for paragraph in prose.strip().split("\n\n")]
    lines = [line.strip() for line in examples.strip().splitlines()]
    return Help(" ".join([*usage, "[OPTIONS]"]), paragraphs, sections, lines)


def summary(command: Any) -> str:
    return str(command.help.splitlines()[0])
