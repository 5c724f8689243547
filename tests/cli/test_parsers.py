"""Whatever is typed is understood or refused."""

import contextlib

import pytest
from helpers import cli
from hypothesis import given, settings
from hypothesis import strategies as st

from dicegames.analysis.pig.strategies import check_strategy_name
from dicegames.cli.asking import prompts
from dicegames.cli.games import pig, reroll
from dicegames.cli.parsing import parsers
from dicegames.engine.dice import normalize_seed


@pytest.mark.parametrize("count", ["1500", "1_500", "1,500", "15e2", "1.5E+3", "+1500", " 01500 "])
def test_counts_in_every_form(count):
    assert cli(["expect", count, "--json"]).json["trials"] == 1500


def as_argument(raw):
    return raw.decode(errors="surrogateescape")


typed = st.one_of(st.text(), st.text("0123456789_,.eE+- @:\n?"), st.binary().map(as_argument))
PARSERS = [
    (parsers.whole(1, 10**12), lambda count: 1 <= count <= 10**12),
    (parsers.seconds, lambda pace: 0 <= pace <= 5),
    (parsers.faces, lambda faces: faces and set(faces) <= set(range(1, 7))),
    (normalize_seed, lambda seed: seed.isprintable() and normalize_seed(seed) == seed),
    (check_strategy_name, lambda name: check_strategy_name(name) == name),
    (
        lambda text: pig.pig_choice(text, "roll", True),
        lambda choice: choice in ("roll", "hold"),
    ),
    (
        lambda text: reroll.reroll_choice(text, (4, 4, 1, 2, 3), True),
        lambda indexes: set(indexes or ()) <= set(range(5)),
    ),
    (lambda text: prompts.yes_or_no(text, True), lambda again: again in (True, False)),
]


@pytest.mark.parametrize(("parse", "is_sound"), PARSERS)
@given(
    text=st.one_of(typed, typed.map("hold-at-{}".format)).filter(lambda t: t not in prompts.QUIT)
)
@settings(max_examples=50)
def test_a_parser_gives_a_sound_value_or_a_printable_refusal(parse, is_sound, text):
    with contextlib.suppress(ValueError):
        assert is_sound(parse(text))
        return
    with pytest.raises(ValueError) as refusal:
        parse(text)
    assert str(refusal.value).isprintable() and len(str(refusal.value)) < 1000


@given(st.sampled_from(["--seed", "--dice", "--name", "--opponent", "--first", "--format"]), typed)
def test_any_option_value_ends_in_a_status(option, text):
    result = cli(["pig-cvc", "--goal", "5", option, text], status=None)
    assert (result.status, bool(result.err)) in [(0, False), (1, True), (2, True)]


@given(
    st.sampled_from(["pig-play --goal 20", "poker", "pig-turn --ask"]),
    st.binary() | typed.map(lambda text: text.encode(errors="surrogateescape")),
)
def test_any_answers_end_in_a_status(command, answers):
    assert cli(f"{command} --seed 1", answers, status=None).status in (0, 1)
