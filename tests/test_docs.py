"""The docs' examples are run. In their output, `...` stands for anything.

A command must succeed, unless it ends in a comment such as `# exit status 1`.
"""

import doctest
import re
import shutil
from pathlib import Path

import command_reference
import pytest
import readme_picture
from helpers import ROOT, shell, unix_only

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
        if "| jq " in command and not shutil.which("jq"):  # CI installs it
            continue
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
def test_the_readmes_picture_is_current():
    assert readme_picture.PICTURE.read_text(encoding="utf-8") == readme_picture.picture()


def test_the_readmes_commands_are_on_its_first_screen():
    first_lines = "\n".join(PAGES[0].read_text(encoding="utf-8").splitlines()[:45])
    assert "pytest" in first_lines and "dicegames poker " in first_lines


def test_the_command_reference_is_current():
    assert command_reference.PAGE.read_text(encoding="utf-8") == command_reference.reference()


def test_every_public_name_is_documented():
    page = (ROOT / "docs" / "library.md").read_text(encoding="utf-8")
    assert [name for name in dicegames.__all__ if f"`{name}" not in page] == []


def anchors_of(page):
    headings = re.findall(r"(?m)^#+ (.*)", re.sub(r"(?ms)^```.*?^```", "", page.read_text("utf-8")))
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists() and (not anchor or anchor in anchors_of(target)), (file, anchor)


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
