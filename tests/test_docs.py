"""The docs' examples are run. In their output, `...` stands for anything.

A command must succeed, unless it ends in a comment such as `# exit status 1`.
"""

import doctest
import re
from pathlib import Path

import command_reference
import pytest
from helpers import ROOT, Terminal, shell, unix_only

import dicegames

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```$", page.read_text(encoding="utf-8"))


def pages_with(language):
    pages = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@unix_only
@pages_with("console")
def test_commands_print_what_the_docs_show(page):
    for source in blocks(page, "python"):
        Path(re.match(r"# (\S+)", source)[1]).write_text(source)
    for example in re.split(r"(?m)^\$ ", "".join(blocks(page, "console")))[1:]:
        command, _, expected = example.partition("\n")
        stated = re.search(r"# exit status (\d+)$", command)
        _, printed, errors = shell(f"set -o pipefail; {command}", int(stated[1]) if stated else 0)
        assert stated or "Error" not in errors
        assert doctest.OutputChecker().check_output(expected, printed, doctest.ELLIPSIS), printed


@pages_with("pycon")
def test_python_gives_what_the_docs_show(page):
    test = doctest.DocTestParser().get_doctest(
        "\n".join(blocks(page, "pycon")), {}, page.name, "", 0
    )
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert tried and not failed


@unix_only
def test_the_readmes_capture_is_real():
    [capture] = blocks(PAGES[0], "text")
    game = Terminal("poker --seed 42")
    assert game.expect("Positions")
    game.child.send("keep 6s")
    assert game.shows("left): keep 6s") and capture.strip() in game.screen
    game.child.close()


def test_the_command_reference_is_current():
    assert command_reference.PAGE.read_text(encoding="utf-8") == command_reference.reference()


def test_every_public_name_is_documented():
    page = (ROOT / "docs" / "library.md").read_text(encoding="utf-8")
    assert [name for name in dicegames.__all__ if f"`{name}" not in page] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_ci_runs_the_readmes_test_command():
    [command] = re.findall(r"(?m)^python3 .*pytest$", PAGES[0].read_text(encoding="utf-8"))
    assert command in (ROOT / ".ci" / "run").read_text()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_commands_have_no_single_quotes_which_windows_would_keep(page):
    commands = re.findall(r"(?:dicegames|install) [^`|\n]*", page.read_text(encoding="utf-8"))
    assert [command for command in commands if " '" in command] == []


def test_each_problems_link_leads_to_the_code_that_it_names():
    page = ROOT / "docs" / "assignments.md"
    links = re.findall(r"\[`(?:\w+\.)?(\w+)`\]\((\S+\.py)\)", page.read_text(encoding="utf-8"))
    assert len(links) >= 18
    for name, path in links:
        assert re.search(rf"(def|class) {name}\b", (page.parent / path).read_text(encoding="utf-8"))
