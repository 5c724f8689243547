"""A person at Pig is just another player: one who is asked."""

from collections.abc import Callable
from functools import partial

import typer

from dicegames.cli import parsers
from dicegames.cli.options import Output
from dicegames.cli.prompts import QUICK, QUIT, Prompter, Question, prompter_of
from dicegames.engine.position import Choice, Position
from dicegames.render.blocks import Block
from dicegames.render.pig import advice
from dicegames.render.pig.lines import ASK_SCORE, how_to_play


def pig_choice(answer: str, default: Choice) -> Choice:
    if answer in QUIT:
        raise typer.Exit
    choices: dict[str, Choice] = {"r": "roll", "roll": "roll", "h": "hold", "hold": "hold"}
    if answer and answer not in choices:
        raise ValueError("Type r to roll, h to hold, ? for a hint or q to quit.")
    return choices.get(answer, default)


def ask_score(output: Output, goal: int) -> int:
    def understand(answer: str) -> int:
        if answer in QUIT:
            raise typer.Exit
        return parsers.whole(0, goal - 1)(answer)

    return prompter_of(output).ask(Question(ASK_SCORE), understand)


def ask_choice(prompter: Prompter, position: Position, hint: Callable[[], Block] | None) -> Choice:
    wins = position.holding_wins
    text = f"Turn total {position.turn_score}{', enough to win' * wins}: [r]oll or [h]old?"
    question = Question(
        text, ("roll", "hold", *QUICK), hint, how_to_play(position.rules, position.goal)
    )
    return prompter.ask(
        question, partial(pig_choice, default="hold" if wins else "roll"), fresh=True
    )


class PigPerson:
    """Everyone at the keyboard."""

    def __init__(self, output: Output, coach: bool, seats: int) -> None:
        self.prompter, self.coach, self.seats = prompter_of(output), coach, seats

    def __call__(self, position: Position) -> Choice:
        choice = ask_choice(self.prompter, position, partial(advice.pig_hint, position, self.seats))
        if self.coach:
            self.prompter.comment(advice.pig_comment(position, self.seats, choice))
        return choice
