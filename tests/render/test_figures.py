"""The figures that `--plot` draws."""

import sys
from pathlib import Path

import pytest
from helpers import cli, linux_only, shell

from dicegames.render.pig.figures import short_labels

PLOTS = {
    "expect 1": "Face",
    "expect-rolls 1000": "95% confidence interval",
    "pig-turn --trials 100 --each": "Turn score",
    "pig-solo --trials 100 --goal 301": "Turns",
    "pig-cvc --trials 100 --goal 30": "Exact value",
    "poker --strategy optimal --trials 100": "Final money ($)",
    "pig-odds --table --goal 1": "Roll until you win",
    "pig-odds --table --goal 50": "First turn total to hold at",
    "pig-tournament --goal 30": "keep-pace",
}


@pytest.mark.slow
@pytest.mark.parametrize(("command", "label"), PLOTS.items())
def test_a_figure_is_labelled_and_stamped_and_leaves_the_output_alone(command, label, monkeypatch):
    monkeypatch.setenv("DICEGAMES_SEED", "42")
    assert cli(f"{command} --plot figure.svg").out == cli(command).out
    figure = Path("figure.svg").read_text(encoding="utf-8")
    # Drawn text is repeated in comments, which can't hold two hyphens.
    assert label in figure and f"<!-- dicegames {command}" in figure.replace("- -", "--")
    assert ("--seed 42" in figure) == (not command.startswith(("pig-odds", "pig-tournament")))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "magic"), [("png", b"\x89PNG"), ("PDF", b"%PDF"), ("svg", b"<?xml")]
)
def test_the_same_run_draws_the_same_bytes(kind, magic):
    cli(rf"expect 100 --seed '$\x$ 猪' --plot a.{kind}")
    cli(rf"expect 100 --jobs 2 --seed '$\x$ 猪' --plot b.{kind}")
    figure = Path(f"a.{kind}").read_bytes()
    assert figure.startswith(magic) and figure == Path(f"b.{kind}").read_bytes()


def test_a_missing_extra_is_refused_before_any_work(monkeypatch):
    monkeypatch.delitem(sys.modules, "dicegames.render.figures", raising=False)
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    result = cli("expect 1e12 --plot a.png", status=2)
    assert sys.executable in result.err and "pip install" in result.err
    assert result.out == "" and not Path("a.png").exists()


def test_a_failed_run_leaves_an_old_figure_alone():
    Path("a.png").write_text("old")
    cli("expect 5 --dice 1 --plot a.png", status=1)
    assert Path("a.png").read_text() == "old"


@linux_only
def test_a_full_disk_loses_the_figure_but_not_the_result():
    Path("a.png").symlink_to("/dev/full")
    result = cli("expect 1 --dice 4 -q --plot a.png", status=1)
    assert result.out == "4.000\n" and "No space left" in result.err


@pytest.mark.slow
@linux_only
def test_a_disk_that_fills_leaves_the_old_figure_whole():
    cli("expect 100 --seed 1 --plot a.png")
    old = Path("a.png").read_bytes()
    assert "can't write a.png" in shell("ulimit -f 8; dicegames expect 9 --plot a.png", 1).err
    assert Path("a.png").read_bytes() == old and list(Path().iterdir()) == [Path("a.png")]


def test_thresholds_are_drawn_as_a_curve():
    cli("pig-tournament hold-at-5..9 --goal 20 --plot a.svg")
    assert "by holding at N" in Path("a.svg").read_text(encoding="utf-8")


def test_labels_keep_the_part_that_differs():
    names = [
        f"downloads/{who}/a very long assignment name/strategy.py:bold" for who in ("ann", "bo")
    ]
    assert short_labels([*names, "optimal"]) == ["ann", "bo", "optimal"]
