"""Wrong arguments, and the hints that they get."""

import os
import re

import pytest
from helpers import cli

WRONG = """
expect 0                              | TRIALS | '0' | from 1 to 1,000,000,000,000
expect -5                             | TRIALS | '-5' | from 1
expect 1e30                           | TRIALS | '1e30' | from 1
expect 1e999999999                    | TRIALS | 1e999999999 | from 1
expect 1.000                          | TRIALS | '1.000' | 100,000
expect-rolls 1,5                      | TRIALS | '1,5' | 100,000
expect 1.55e1                         | TRIALS | '1.55e1' | whole
expect                                | TRIALS | up to 1e12
roll 1000000001                       | COUNT | 1000000001 | 1,000,000,000
roll ٣                                | COUNT | '٣' | whole
roll --seed =1+1                      | --seed | '=1+1' | integer
roll --seed ''                        | --seed | 1 to 200
roll --dice 170                       | --dice | '7' | 1 to 6
roll --dice ' '                       | --dice | no dice
roll --dice 1 --seed 0                | --dice | --seed '0'
--seed 0 roll --dice 1                | --dice | --seed '0'
roll --format xml                     | --format | 'xml' | text, json or csv
roll --json --format csv              | --json | --format 'csv'
roll -q --json                        | --quiet | --json
roll -q --format csv                  | --quiet | 'csv'
roll --sed 1                          | --sed | --seed
rol                                   | 'rol' | Did you mean roll or
pig-turn --score 100                  | --score | '100' | 0 to 99
pig-turn --score -1 --goal 50         | --score | '-1' | 0 to 49
pig-turn --score 0 --ask              | --ask | --score 0
pig-turn --ask --trials 5             | --ask | --trials 5
pig-solo --goal 10001                 | --goal | '10001' | 1 to 10,000
pig-solo --strategy hold-at-0         | --strategy | 'hold-at-0' | N from 1
pig-solo --strategy holdat25          | --strategy | Did you mean hold-at-25?
pig-solo --strategy mine.py           | --strategy | mine.py:bold
pig-cvc --opponent Optimal            | --opponent | Did you mean optimal?
pig-cvc --opponent human              | --opponent | pig-play
pig-cvc --opponent optimal --goal 301 | --opponent | 301 | up to 300
pig-cvc --strategy optimal --opponent keep-pace --opponent keep-pace | --strategy | one or two
pig-play --opponent hard --goal 301   | --opponent | 'hard' plays
pig-cvc --first 3                     | --first | '3' | 1 to 2
pig-cvc --name A --name A             | --name | 'A' | different
pig-cvc --name 'Player Two'           | --name | 'Player Two' | different
pig-cvc --name A --name B --name C    | --name | 'C' | at most 2
pig-cvc --name ' '                    | --name | 1 to 40
pig-cvc --name '\x1b[2J'              | --name | '\\x1b[2J' | printable
pig-cvc --trials 0                    | --trials | '0' | from 1
pig-cvc --trials 5 --dice 1           | --trials | --dice
pig-cvc --trials 5 --save x           | --trials | --save 'x'
pig-cvc --each                        | --each | --trials
pig-cvc --plot a.png                  | --plot | --trials
pig-cvc --trials 5 --each --details   | --each | --details
pig-cvc --trials 5 --jobs 0           | --jobs | '0' | from 1
pig-play --opponent Bob               | --opponent | 'Bob' is not human, | --name Bob
pig-cvc --trials 5 --pace 1           | --trials | --pace
pig-play --pace 5.1                   | --pace | '5.1' | 0 to 5
pig-play --pace nan                   | --pace | 'nan' | 0 to 5
pig-play --trials 5                   | --trials | '5' | pig-cvc
poker --trials 5                      | --trials | 5 | --strategy
poker --bankroll 9                    | --bankroll | '9' | from 10
poker --rounds 0                      | --rounds | '0' | from 1
poker --strategy optimum              | --strategy | Did you mean optimal?
expect 1e12 --plot a.gif              | --plot | 'a.gif' | .png
expect 1e12 --plot missing/a.png      | --plot | 'missing/a.png' | No such file
pig-odds 100 0                        | SCORE | '100' | 0 to 99
pig-odds 0 -1                         | OPPONENT | '-1' | 0 to 99
pig-odds 90 0 10                      | TURN | '10' | 0 to 9
pig-odds 5                            | OPPONENT | both scores
pig-odds --goal 301                   | --goal | '301' | 1 to 300
pig-odds 1 2 --table                  | --table | SCORE '1'
pig-odds --plot a.png                 | --plot | --table
pig-tournament optimal keeppace       | STRATEGY | Did you mean keep-pace?
poker-odds 2 2 3 3                    | DICE | '2 2 3 3' | five dice
poker-odds 22337                      | DICE | '7' | 1 to 6
poker-odds 22335 --rerolls 3          | --rerolls | '3' | 0 to 2
"""


@pytest.mark.parametrize("case", WRONG.strip().splitlines())
def test_a_wrong_argument_is_named_with_its_value_and_what_would_do(case):
    command, *expected = (part.strip() for part in case.split("|"))
    result = cli(command, status=2)
    assert result.out == "" and not os.listdir()
    assert [part for part in expected if part not in result.err.splitlines()[0]] == []


def test_a_seventh_seat_is_refused():
    assert "at most 5" in cli("pig-cvc" + " --opponent keep-pace" * 6, status=2).err


def test_an_option_given_twice_says_which_one_counts():
    twice = cli("pig-cvc --seed 1 --trials 100 --strategy optimal --strategy=hold-at-5")
    assert twice.out == cli("pig-cvc --seed 1 --trials 100 --strategy hold-at-5").out
    assert "counts, 'hold-at-5'. Seat 2 is --opponent." in twice.err
    assert cli("pig-solo --goal 9 --goal 7").err == "Note: only the last --goal counts, '7'.\n"
    assert cli("pig-cvc --name A --name B --goal 7 --goal 7").err == ""


@pytest.mark.parametrize(
    ("command", "suggested"),
    [
        ("pig", "pig-play, pig-turn, pig-solo, pig-cvc, pig-odds or pig-tournament"),
        ("odds", "pig-odds or poker-odds"),
        ("resum", "resume"),
        ("chess", None),
        ("pig-cvc --strategy hold-at-10..40", None),
        ("pig-cvc --strategy 25", "hold-at-25"),
        ("pig-cvc --oponent optimal", "--opponent"),
        ("pig-cvc --games 5", None),
        ("roll --sides 8", None),
        ("pig-odds --seed 1", None),
        ("pig-turn 90", "--score 90"),
        ("pig-turn 1000", "--trials 1000"),
        ("pig-turn 90 --goal 50", "--trials 90"),
        ("pig-cvc 1000", "--trials 1000"),
        ("pig-solo 1000 --seed 1", "--trials 1000"),
        ("pig-cvc 1000 --save=game", None),
        ("pig-cvc 0", None),
        ("pig-play 50", "--goal 50"),
        ("pig-play 1e6", None),
        ("poker 5", "--rounds 5"),
        ("poker optimal --coach", None),
        ("expect 10 1000", None),
        ("pig-play --opponent humna", "human"),
        ("pig-play hard", "--opponent hard"),
        ("pig-solo piglet", "--rules piglet"),
        ("pig-play please", None),
        ("help resum", "resume"),
    ],
)
def test_a_suggestion_is_useful_or_absent(command, suggested):
    hints = re.findall(r"Did you mean (.*)\?|Possible", cli(command, status=2).err)
    assert hints == ([suggested] if suggested else [])


def test_a_tilde_is_the_home_folder(monkeypatch, tmp_path):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    cli("pig-play --seed 42 --save ~/game.jsonl", "q\n")
    cli("resume ~/game.jsonl", "q\n")
    cli("replay ~/game.jsonl")
    cli("expect 1 --plot ~/a.svg")
    assert {"a.svg", "game.jsonl"} <= set(os.listdir())
