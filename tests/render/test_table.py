"""Whenever a game asks, all that a player needs is in view."""

import json
import random
import re
from pathlib import Path

import pyte
import pytest
from helpers import PIG_PROMPT, Terminal, cli, slow, unix_only

from dicegames import Position
from dicegames.render.pig.advice import pig_comment
from render.drawings import dice_on

pytestmark = unix_only


class Window:
    """A game in a terminal emulator, which is fed just what is new at each question."""

    def __init__(self, command, columns=80, rows=24):
        self.game = Terminal(command, columns, rows=rows)
        self.screen = pyte.Screen(columns, rows)
        self.stream = pyte.ByteStream(self.screen)
        self.fed = 0

    def at(self, question):
        """All the words in view once this question shows, or None if the game ends first."""
        if not self.game.expect(question):
            return None
        output = self.game.log.getvalue()
        self.stream.feed(output[self.fed :])
        self.fed = len(output)
        return " ".join(" ".join(self.screen.display).split())


def turns_in(events):
    """Each finished turn as its seat, the words for it, and whether it had a choice."""
    turns, at_risk = [], 0
    for event in events:
        if event["event"] == "roll":
            at_risk = event["turn_score"] or at_risk
        elif event["event"] == "turn":
            pig_out = f"pigged out ({at_risk} lost)" if at_risk else "pigged out"
            words = pig_out if event["pigged_out"] else f"banked {event['turn_score']}"
            turns.append((event["player"], words, at_risk > 0))
            at_risk = 0
    return turns


def news_for(seat, turns):
    last_move = max(
        (at for at, turn in enumerate(turns) if turn[0] == seat and turn[2]), default=-1
    )
    news = {}
    for player, words, _ in turns[last_move + 1 :]:
        news.setdefault(player, []).append(words)
    return {player: ", then ".join(words) for player, words in news.items()}


@pytest.mark.parametrize(
    ("opponents", "options"),
    [
        ("hard", ""),
        ("human easy human medium keep-pace", ""),
        slow("human", ""),
        slow("easy human", ""),
        slow("easy medium keep-pace", ""),
        slow("human human human human", ""),
        slow("easy easy medium medium keep-pace", ""),
        slow("easy human easy easy easy", f"--name {'A' * 40} --name {'B' * 20}"),
    ],
)
def test_every_question_of_a_coached_game(opponents, options):
    seats = "".join(f" --opponent {name}" for name in opponents.split())
    window = Window(f"pig-play --coach --seed 5 --goal 60 --pace 0 --save game {seats} {options}")
    chance = random.Random(opponents)
    comments, repeated = {}, 0
    while view := window.at(PIG_PROMPT):
        start, *events = map(json.loads, Path("game").read_text().splitlines())
        names = [player["name"] for player in start["players"]]
        scores = [start["scores"], *(e["scores"] for e in events if e["event"] == "turn")][-1]
        seat, turn_score = events[-1]["player"], events[-1]["turn_score"]
        if chance.random() < 0.2:
            window.game.child.send("?")
            view = window.at(f"(?s)Hint.*{PIG_PROMPT}")
        if "human" in opponents:
            assert f"{names[seat]}, your move. Turn total {turn_score}" in view
        else:
            assert "It’s Player One’s turn (you)" in view
        news = news_for(seat, turns_in(events))
        for player, name in enumerate(names):
            score = f"{name}’s score: {scores[player]} "
            assert score in view
            if player in news:
                words = re.escape(news[player])
                assert re.search(f"{score}[█·]+ {words}|{name} {words}", view), view
        if comments.get(seat):
            assert comments[seat] in view
            repeated += 1
        holds = chance.random() < turn_score / 20
        others = scores[:seat] + scores[seat + 1 :]
        position = Position(scores[seat], max(others), turn_score, 60)
        comments[seat] = pig_comment(position, len(names), "hold") if holds else None
        window.game.child.send("h\n" if holds else "r")
    assert repeated > 0
    saved = cli("replay game --json").events
    rolls = [event["face"] for event in saved if event["event"] == "roll"]
    screen = window.game.finish().screen
    assert dice_on(screen) == rolls and "last turn" not in screen


def test_the_longest_turn_leaves_the_rest_in_view():
    seats = " --opponent human" * 5
    window = Window(f"pig-play --coach --pace 0 --dice 2{'1' * 5}{'2' * 30} {seats}")
    for key in "h" + "r" * 25:
        window.at(PIG_PROMPT)
        window.game.child.send(key)
    view = window.at(PIG_PROMPT)
    assert view.count("pigged out") == 5 and "Coach: a rule of thumb says to hold" in view
    assert "Player One’s score: 2 " in view and "52 at risk" in view
    window.game.child.close()


@pytest.mark.parametrize(
    ("rows", "oldest_left", "gone"),
    [(12, "Coach:", "╭"), (7, "Player One’s score", "Coach:"), (3, "It’s", "score:"), (1, "", "–")],
)
def test_in_a_small_window_the_oldest_news_goes_first(rows, oldest_left, gone):
    window = Window("pig-play --coach --seed 6 --first 1 --pace 0", rows=rows)
    window.at(PIG_PROMPT)
    window.game.child.send("h")
    view = window.at(PIG_PROMPT)
    assert view.endswith("Turn total 4: [r]oll or [h]old?")
    assert oldest_left in view and gone not in view[view.index(oldest_left) :]
    window.game.child.close()


def test_the_coachs_last_words_are_in_view_at_the_offer_of_a_rematch():
    cli("pig-play --seed 1 --goal 20 --first 1 --save game", "q\n")
    window = Window("resume game --coach --pace 0")
    while "Rematch" not in (view := window.at(f"{PIG_PROMPT}|Rematch")):
        window.game.child.send("h\n")
    assert re.search("From your last turn: Coach: better to roll.*Player Two’s score", view)
    assert "Games won: Player One 0, Player Two 1" in view and "You are Player One." in view
    window.game.child.close()


def test_a_resumed_game_has_its_news():
    cli("pig-play --seed 6 --first 1 --save game", "h\nq\n")
    window = Window("resume game")
    assert re.search(r"Two’s score: 0 ·+ pigged out \(5 lost\)", window.at(PIG_PROMPT))
    window.game.child.close()


@pytest.mark.parametrize("columns", [80, 40])
def test_pokers_coach_and_money_stay_in_view_beside_a_hint(columns):
    window = Window("poker --coach --dice 224561", columns)
    window.at("left")
    window.game.child.send("1\n")
    window.at(r"last\s+reroll")
    window.game.child.send("?")
    view = window.at(r"(?s)Hint.*last\s+reroll")
    assert "Round 1: $90" in view and "Coach: better to keep 2 2." in view
    assert "Dice: 1 2 4 5 6" in view
    window.game.child.close()
