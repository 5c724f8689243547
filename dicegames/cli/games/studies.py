"""What `stats` and `practice` need of each game. It is apart from `Game`, as it needs NumPy."""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Generic, NamedTuple, cast

import typer

from dicegames.analysis.career import Outing, Puzzle
from dicegames.analysis.pig import career as pig
from dicegames.analysis.poker import career as poker
from dicegames.analysis.poker.solver import best_option, choice_worth
from dicegames.cli.games.pig_person import ask_choice
from dicegames.cli.games.poker_person import ask_reroll
from dicegames.cli.prompts import Prompter
from dicegames.engine.game import Event, EventT, State, StateT, Step
from dicegames.engine.pays import parse_pays
from dicegames.render.career import Wording
from dicegames.render.pig import career as pig_words
from dicegames.render.pig.advice import pig_chances, pig_reason
from dicegames.render.poker import career as poker_words
from dicegames.render.poker.advice import poker_reason
from dicegames.render.poker.views import rules as poker_rules
from dicegames.render.words import poker_move, spaced


class Outcome(NamedTuple):
    cost: float
    best: str
    reason: str


class Study(NamedTuple, Generic[EventT, StateT]):
    outing: Callable[[Sequence[Step[EventT, StateT]], str | None, str], Outing | None]
    anchors: Callable[[], Mapping[str, float]]  # the most that each level loses per decision
    wording: Wording
    is_sound: Callable[[Puzzle], bool]  # as a history gives it
    other_puzzles: Callable[[Sequence[Puzzle], random.Random], Iterator[Puzzle]]
    posed: Callable[[Puzzle], tuple[dict[str, object], str]]  # as fields, and in words
    ask: Callable[[Prompter, Puzzle], Outcome]


def pig_posed(puzzle: Puzzle) -> tuple[dict[str, object], str]:
    position = pig.position_of(puzzle)
    score, opponent, _, goal = position
    told = f"You have {score} and your opponent {opponent}, playing to {goal}."
    if not puzzle.house:
        return position._asdict(), told
    rules, last = position.rules, position.last
    role = f" You {'close' if last else 'open'} each round." * rules.equal_turns
    return position._asdict() | {"rules": rules.name, "last": last}, f"{rules.told} {told}{role}"


def ask_pig(prompter: Prompter, puzzle: Puzzle) -> Outcome:
    position = pig.position_of(puzzle)
    best, chances = pig_chances(position)
    chosen = ask_choice(prompter, position, None)
    return Outcome(chances[best] - chances[chosen], best, pig_reason(position))


def poker_posed(puzzle: Puzzle) -> tuple[dict[str, object], str]:
    *dice, rerolls = puzzle.where
    pays = parse_pays(puzzle.house)
    house = f"{poker_rules(pays)} " if pays.changes else ""
    told = f"{house}You hold {spaced(dice)} ({pays.score(dice)[0]})."
    return {"dice": dice, "rerolls": rerolls, **pays.fields}, told


def ask_poker(prompter: Prompter, puzzle: Puzzle) -> Outcome:
    dice, rerolls = puzzle.where[:-1], puzzle.where[-1]
    pays = parse_pays(puzzle.house)
    if (indexes := ask_reroll(prompter, dice, rerolls, pays, None)) is None:
        raise typer.Exit
    _, best, payout = best_option(dice, rerolls, pays)
    cost = float(payout - choice_worth(dice, rerolls, indexes, pays))
    return Outcome(cost, poker_move(best), poker_reason(dice, rerolls, indexes, pays))


PIG = Study(
    pig.pig_outing,
    pig.anchors,
    pig_words.WORDING,
    pig.is_sound,
    pig.other_puzzles,
    pig_posed,
    ask_pig,
)
POKER = Study(
    poker.poker_outing,
    poker.anchors,
    poker_words.WORDING,
    poker.is_sound,
    poker.other_puzzles,
    poker_posed,
    ask_poker,
)
STUDIES = cast(dict[str, Study[Event, State]], {"pig": PIG, "poker": POKER})
