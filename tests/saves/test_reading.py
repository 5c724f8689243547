"""Opening saves: old ones, re-saved ones, torn ones and damaged ones."""

import json
import os
from pathlib import Path

import pytest
from helpers import FIXTURES, cli, linux_only, shell
from hypothesis import given, settings
from hypothesis import strategies as st

from dicegames.saves import records

SAVES = sorted((FIXTURES / "format-1").glob("*.jsonl"))
PIG = (FIXTURES / "format-1" / "pig-play-unfinished.jsonl").read_text()
POKER = (FIXTURES / "format-1" / "poker.jsonl").read_text()


@pytest.mark.parametrize("save", SAVES, ids=lambda save: save.stem)
def test_every_released_save_opens_whole(save):
    assert cli(["replay", str(save), "--json"]).out == save.read_text()
    assert cli(["replay", str(save)]).out == save.with_suffix(".txt").read_text(encoding="utf-8")


@pytest.mark.parametrize("form", ["", "--ascii", "--json", "--format csv", "-q"])
@pytest.mark.parametrize(
    "game",
    [
        "pig-turn --dice 321",
        "pig-turn --score 0 --seed 1",
        "pig-solo --strategy optimal --seed 1",
        "pig-cvc --seed -5 --name Zoë" + " --opponent keep-pace" * 3,
        "poker --strategy optimal --seed 1",
        "poker --strategy optimal --rounds 1 --dice 1234664466655555",
    ],
)
def test_replay_retells_the_game(game, form):
    played = cli(f"{game} {form} --save game").out
    assert cli(f"replay game {form}").out == played
    assert Path("game").read_text() == cli(f"{game} --json").out


@pytest.mark.parametrize(
    ("game", "answers"), [("pig-play", "r\nh\n" * 99), ("poker", "1\n\ny\nall\nq\n")]
)
def test_replay_leaves_out_only_the_prompts(game, answers):
    played = cli(f"{game} --seed 1 --save game", answers).lines
    told = [
        line for line in played if not line.startswith(("Turn total", "Positions", "Play again"))
    ]
    assert cli("replay -", Path("game").read_text()).lines == told


RESAVED = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "powershell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "big-endian": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "unmarked utf-16": lambda text: text.encode("utf-16-le"),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n \n\n")).encode(),
    "no last newline": lambda text: text.rstrip().encode(),
    "jq": lambda text: "".join(
        json.dumps(json.loads(line) | {"note": "x"}, sort_keys=True, separators=",:") + "\n"
        for line in text.splitlines()
    ).encode(),
}


@pytest.mark.parametrize("resave", RESAVED.values(), ids=RESAVED)
@pytest.mark.parametrize(
    ("save", "answers"), [(PIG, "h\n" * 99), (POKER, "1\nq\n")], ids=["pig", "poker"]
)
def test_a_resaved_game_opens_and_goes_on_as_the_original(resave, save, answers):
    Path("original").write_bytes(save.encode())
    Path("resaved").write_bytes(resave(save))
    assert cli("replay -", resave(save)) == cli("replay original")
    assert cli("resume resaved", answers).out == cli("resume original", answers).out
    assert cli("replay resaved --json").out == Path("original").read_text() != save


@pytest.mark.parametrize("tail", ['{"event": "ro', "{", "\0" * 50])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_torn_last_line_is_dropped_with_a_notice(tail, encoding):
    result = cli(
        "replay - --json", (PIG + tail).encode(encoding)[: -1 if encoding == "utf-16" else None]
    )
    assert result.out == PIG and "cut short" in result.err


def edited(save, number, old, new):
    lines = save.splitlines(keepends=True)
    assert old in lines[number - 1]
    lines[number - 1] = lines[number - 1].replace(old, new)
    return "".join(lines)


DAMAGED = [
    (edited(PIG, 1, '"format": 1', '"format": 3'), "line 1", "upgrade"),
    (edited(PIG, 1, '"format": 1', '"format": 0'), "line 1", '"format" is 0'),
    (edited(PIG, 1, '"goal"', '"rules": "hog", "goal"'), "line 1", 'rules "hog"'),
    (edited(POKER, 1, '"seed"', '"pays": {"Straight": 1}, "seed"'), "line 1", "pays"),
    (edited(PIG, 1, '"format": 1', '"format": 2, "rules": "hog"'), "line 1", "'hog' is not"),
    (edited(POKER, 1, '"format": 1', '"format": 2, "pays": {"Flush": 1}'), "line 1", "'Flush'"),
    (edited(POKER, 1, '"format": 1', '"format": 2, "pays": [1]'), "line 1", "not a table"),
    (edited(PIG, 1, "pig-play", "chess"), "line 1", "'chess'"),
    (edited(PIG, 1, '"goal": 100', '"goal": 1e999'), "line 1", '"goal"'),
    (edited(PIG, 1, '"goal": 100', '"goal": ' + "9" * 5000), "line 1", "too long"),
    (edited(PIG, 1, "Player One", "\\u001b[2J"), "line 1", "'\\x1b[2J'"),
    (edited(PIG, 1, "hold-at-20", "\\u009b2J"), "line 1", "printable"),
    (edited(PIG, 1, "[0, 0]", "[50, 0]"), "line 1", '"scores" is [50, 0]'),
    (edited(PIG, 1, "hold-at-20", "hold-at-10"), "line 5", '"event" is "roll"'),
    (edited(PIG, 2, '"player": 1', '"player": true'), "line 2", '"player" is true'),
    (
        edited(PIG, 3, '"face": 6', '"face": 5'),
        "line 3",
        '"face" is 5, but the rules and dice give 6',
    ),
    (edited(PIG, 3, '"face": 6, ', ""), "line 3", '"face" is missing'),
    (edited(PIG, 3, "}", ""), "line 3", "not a line of JSON"),
    (edited(PIG, 7, "[0, 22]", "[0, 99]"), "line 7", '"scores"'),
    (edited(POKER, 3, "[0]", "[5]"), "line 3", "an index is 5"),
    (edited(POKER, 4, '"payout": 12', '"payout": 30'), "line 4", '"payout" is 30'),
    (PIG + "rubbish", f"line {PIG.count(chr(10)) + 1}", "not a line of JSON"),
    (PIG + PIG, f"line {PIG.count(chr(10)) + 1}", '"event" is "start"'),
    (PIG.partition("\n")[2], "line 1", '"start"'),
    ("\r\n\r\nseed,turn\r\n", "line 3", "not a save"),
    ("[1, 2]\n", "line 1", "JSON object"),
    ("[" * 60_000 + "\n", "line 1", "nested too deeply"),
    (edited(PIG, 2, "}", ', "x": ' + "[" * 99 + "]" * 99 + "}"), "line 2", "nested too deeply"),
    (PIG + "x" * 70_000, f"line {PIG.count(chr(10)) + 1}", "over 64 KiB"),
    (b"\x89PNG\r\n", "line 1", "not UTF-8"),
    ("", "game", "empty"),
]


@pytest.mark.parametrize(("save", "line", "cause"), DAMAGED, ids=range(len(DAMAGED)))
@pytest.mark.parametrize("command", ["replay", "review", "resume"])
def test_damage_is_named_and_the_file_left_alone(command, save, line, cause):
    data = save.encode() if isinstance(save, str) else save
    Path("game").write_bytes(data)
    result = cli(f"{command} game", "h\n", status=1)
    assert line in result.err and cause in result.err and result.err[:-1].isprintable()
    assert result.out == "" and Path("game").read_bytes() == data


@pytest.mark.parametrize(("extra", "status"), [(0, 0), (1, 1)])
def test_a_line_may_be_exactly_64_kib(extra, status):
    toss = PIG.splitlines()[1]
    padding = " " * (64 * 1024 - len(toss) + extra)
    assert bool(cli("replay -", edited(PIG, 2, "}", padding + "}"), status).err) == status


def test_nothing_follows_the_end_of_pig():
    game = cli("pig-turn --dice 1 --json").out
    assert "already ended" in cli("replay -", game * 2, status=1).err


@pytest.mark.slow
@pytest.mark.parametrize("command", ["replay", "review", "resume"])
def test_files_that_cannot_be_saves(command):
    with open("huge", "wb") as file:
        file.truncate(256 * 2**20 + 1)
    assert "over 256 MiB" in cli(f"{command} huge", status=1).err
    assert "No such file" in cli(f"{command} gone", status=1).err
    assert "can't" in cli(f"{command} .", status=1).err
    assert "there is no" in cli(command, status=1).err


@linux_only
def test_endless_input_is_refused():
    assert "over 256 MiB" in shell("dicegames replay - < /dev/zero", status=1).err


def test_opening_a_save_never_runs_code():
    Path("trap.py").write_text("open('sprung', 'w')\ndef bold(p): return 'hold'\n")
    Path("game").write_text(PIG.replace("hold-at-20", "trap.py:bold"))
    cli("replay game")
    cli("review game")
    assert "name it again with --opponent" in cli("resume game", status=2).err
    assert not os.path.exists("sprung")


values = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 9) | st.integers() | st.floats() | st.text(),
    lambda inner: (
        st.lists(inner, max_size=6) | st.dictionaries(st.sampled_from(["name", "strategy"]), inner)
    ),
    max_leaves=8,
)


def opens_or_is_refused(data):
    for command in ("replay", "review", "resume"):
        Path("game").write_bytes(data)
        result = cli(f"{command} game", "q\n", status=None)
        assert result.status == 0 or "Error: " in result.err
        assert all(line.isprintable() for line in (result.out + result.err).split("\n"))


@pytest.mark.parametrize("save", SAVES, ids=lambda save: save.stem)
@given(data=st.data(), value=values)
@settings(max_examples=25)
def test_any_value_in_any_field(save, data, value):
    lines = [json.loads(line) for line in save.read_text().splitlines()[:12]]
    record = data.draw(st.sampled_from([lines[0]] * 3 + lines))
    record[data.draw(st.sampled_from(sorted(record)))] = value
    opens_or_is_refused("".join(json.dumps(record) + "\n" for record in lines).encode())


@given(st.sampled_from([PIG, POKER, ""]), st.integers(0, 900), st.integers(0, 50), st.binary())
def test_any_bytes_anywhere(save, start, length, noise):
    opens_or_is_refused(save.encode()[:start] + noise + save.encode()[start + length :])


def test_a_newer_format_leaves_the_old_ones_open(monkeypatch):
    monkeypatch.setattr(records, "NEWEST_FORMAT", records.NEWEST_FORMAT + 1)
    assert cli("replay - --json", PIG).out == PIG
    assert cli("pig-cvc --json").events[0]["format"] == 1


def test_every_save_of_format_2_opens_whole():
    saves = sorted((FIXTURES / "format-2").glob("*.jsonl"))
    assert len(saves) == 5
    for save in saves:
        assert cli(["replay", str(save), "--json"]).out == save.read_text()
        assert cli(["replay", str(save)]).out == save.with_suffix(".txt").read_text("utf-8")
