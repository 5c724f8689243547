"""Which problem a file answers. Its name suggests one, and what it does settles it."""

import re
from collections.abc import Sequence
from statistics import fmean

from dicegames.engine.rules import PIG_OUT
from dicegames.marking.judging.estimates import likeliest
from dicegames.marking.judging.games import by_rules
from dicegames.marking.judging.referee import Endings, Moment, replay
from dicegames.marking.reading.stories import CHOICES, Story
from dicegames.marking.verdicts import DICE, Run

PROBLEM = r"(?<![a-z])[pq]|myp|prob(?:lem)?|question|part|task|ex(?:ercise)?|pig"
NUMBERED = rf"(?:{PROBLEM})[ _.#-]*0?([1-8])(?!\d)"
LONE_DIGIT = r"(?<![\dav(])(?<!hw)(?<!lab)(?<!ment)(?<!ment[ _-])0?([1-8])(?!\d)"
HAND_NAMES = r"full.?house|of.a.kind"
SCORING = r"score|total|turn|point"
LONG_TURN = 16  # rolls
DOINGS = {
    "1": "rolls one die",
    "2": "estimates a die's value",
    "3": "estimates the rolls in a turn",
    "4": "plays one turn",
    "5": "plays one turn from a given score",
    "6": "plays a game alone",
    "7": "plays computer against computer",
    "8": "plays against a person",
    DICE: "defines a Dice class",
}


def problem_named(name: str) -> str | None:
    stem = name.lower().rpartition(".")[0] or name.lower()
    numbers = re.findall(NUMBERED, stem) or re.findall(LONE_DIGIT, stem)
    return numbers[-1] if numbers else DICE if re.search("dice|poker", stem) else None


def is_dice_class(source: str, hint: str | None) -> bool:
    text = source.lower()
    named_so = hint == DICE and "def score" in text and "pig" not in text
    return bool(re.search(r"(?m)^class\s", text) and (named_so or re.search(HAND_NAMES, text)))


def problem_shown(stories: Sequence[Story], hint: str | None, took_number: bool) -> str | None:
    runs = [story.run for story in stories]
    rolls = [[beat.face for beat in beats[1:]] for _, beats in stories]
    text = "\n".join(
        line for run in runs[:3] for line in (*run.lines[:20], *run.lines[-20:])
    ).lower()
    if sum(answer.meaning in CHOICES for run in runs for answer in run.answers.values()) > 1:
        return "8"
    if figures := [figure for found in likeliest(runs)[-1:] for figure in found]:
        may_estimate = hint in ("2", "3") or ((took_number or not runs[1:]) and "score" not in text)
        if not any(rolls) or (may_estimate and any(figure.step < 1 for figure in figures)):
            return estimate_shown(fmean(figure.value for figure in figures), text, hint)
    if not any(rolls):
        return None
    if max(map(len, rolls)) == 1 and (hint == "1" or not (hint or re.search(SCORING, text))):
        return "1"
    if sum(PIG_OUT in faces[:-2] or len(faces) > LONG_TURN for faces in rolls) < len(rolls) / 2:
        return "5" if took_number or (hint == "5" and not runs[1:]) else "4"
    if hint in ("4", "5") and not re.search(r"total|win|\d\d\d", text):
        return hint  # a turn that runs on, and no game
    return "6" if seats_shown(stories, hint) == 1 else duel_shown(runs, text, hint)


def estimate_shown(value: float, text: str, hint: str | None) -> str:
    """A faulty answer to problem 3 may well average faces, so there the words must agree."""
    about_turns = re.search(r"turn|pig(?:g|\W*out)|until|before", text)
    if 4.4 < value < 6.7:
        return "3"
    if hint == "3" and 3.3 < value < 3.7 and not about_turns:
        return "2"
    return hint if hint in ("2", "3") and hint else "3" if about_turns else "2"


def duel_shown(runs: Sequence[Run], text: str, hint: str | None) -> str:
    """For a game in which no question was plainly a choice."""
    asked = any(len(run.answers) > 4 for run in runs)
    personal = re.search(r"\byour?\b|human", text) and re.search(r"computer|cpu|\bai\b|bot", text)
    signs = (hint == "8") + asked + bool(personal) - (hint == "7")
    return "8" if signs >= 2 else "7"


def seats_shown(stories: Sequence[Story], hint: str | None) -> int:
    """Whichever number of seats fits its dice, or else gives more of the totals that it prints."""
    endings, told = Endings(stories), []
    for seats, problem in enumerate("67", 1):
        if stories[1:] and by_rules(stories, problem, endings):
            return seats
        replays = [replay(story, problem, endings, by_rules=False) for story in stories]
        told.append(sum(gives_total(moment) for game in replays for moment in game.moments))
    if max(told) <= 2 * min(told) and hint in ("6", "7", "8"):
        return 1 if hint == "6" else 2
    return 1 if told[0] > told[1] else 2


def gives_total(moment: Moment) -> bool:
    points, total = moment.rolled.turn_score, moment.state.scores[moment.rolled.player]
    told = (value for _, value, _ in moment.beat.claims)
    return not moment.is_mid_turn and 0 < points < total and total in told
