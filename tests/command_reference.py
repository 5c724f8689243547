"""`python tests/command_reference.py` rewrites docs/commands.md from the help."""

from helpers import ROOT, cli

from dicegames.cli.app import COMMANDS

PAGE = ROOT / "docs" / "commands.md"


def reference():
    sections = [
        f"## {command or 'dicegames'}\n\n```text\n{cli(f'{command} -h').out}```\n"
        for command in ["", *COMMANDS]
    ]
    intro = "# Commands\n\n`python tests/command_reference.py` writes this page from the help.\n"
    return "\n".join([intro, *sections])


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8", newline="\n")
