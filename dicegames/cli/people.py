"""A person is just another player: one who is asked."""

from collections.abc import Sequence
from functools import partial

import typer

from dicegames.cli import parsers
from dicegames.cli.options import Output
from dicegames.cli.prompts import InputEnded, Prompter
from dicegames.engine.hands import HAND_SIZE
from dicegames.engine.pig import Choice, Position
from dicegames.engine.poker import PokerPlayer
from dicegames.render.pig import advice

QUIT = ("q", "quit")
POSITIONS = "12345"


def pig_choice(answer: str, default: Choice) -> Choice:
    if answer in QUIT:
        raise typer.Exit
    choices: dict[str, Choice] = {"r": "roll", "roll": "roll", "h": "hold", "hold": "hold"}
    if answer and answer not in choices:
        raise ValueError("Type r to roll, h to hold, ? for a hint or q to quit.")
    return choices.get(answer, default)


def reroll_choice(answer: str) -> tuple[int, ...] | None:
    """The indexes to reroll, or None to quit."""
    if answer in QUIT:
        return None
    if answer in ("", "stand"):
        return ()
    typed = POSITIONS if answer == "all" else parsers.digits(answer)
    if not typed or not set(typed) <= set(POSITIONS) or len(set(typed)) < len(typed):
        raise ValueError(
            "Choose dice by position, not by face: 1 to 5, each once, as in 1 3 5. "
            "Or all, stand, ? or q."
        )
    return tuple(sorted(map(POSITIONS.index, typed)))


def again_choice(answer: str) -> bool:
    if answer not in ("", "y", "yes", "n", "no", *QUIT):
        raise ValueError("Type y or Enter to play another round, or n to leave.")
    return answer in ("", "y", "yes")


def ask_score(output: Output, goal: int) -> int:
    def understand(answer: str) -> int:
        if answer in QUIT:
            raise typer.Exit
        return parsers.whole(0, goal - 1)(answer)

    return Prompter(output).ask("Enter current score:", understand)


class Person:
    def __init__(self, output: Output, coach: bool) -> None:
        self.prompter, self.screen, self.coach = Prompter(output), output.screen, coach

    def comment(self, comment: str | None) -> None:
        if comment:
            self.screen.note(comment, "risk")


class PigPerson(Person):
    """Everyone at the keyboard."""

    def __init__(self, output: Output, coach: bool, seats: int) -> None:
        super().__init__(output, coach)
        self.seats = seats

    def __call__(self, position: Position) -> Choice:
        wins = position.holding_wins
        choice = self.prompter.ask(
            f"Turn total {position.turn_score}{', enough to win' * wins}: [r]oll or [h]old?",
            partial(pig_choice, default="hold" if wins else "roll"),
            partial(advice.pig_hint, position, self.seats),
            drop_typed_ahead=True,
        )
        if self.coach:
            self.comment(advice.pig_comment(position, self.seats, choice))
        return choice


class PokerPerson(Person):
    leaving = False

    def player(self) -> PokerPlayer:
        return PokerPlayer(self.reroll, self.plays_again)

    def reroll(self, dice: tuple[int, ...], rerolls: int) -> Sequence[int]:
        left = "last reroll" if rerolls == 1 else f"{rerolls} rerolls left"
        indexes = self.prompter.ask(
            f"Positions to reroll (1-{HAND_SIZE}; Enter stands; {left}):",
            reroll_choice,
            partial(advice.poker_hint, dice, rerolls),
        )
        self.leaving = indexes is None
        if self.coach and indexes is not None:
            self.comment(advice.poker_comment(dice, rerolls, indexes))
        return indexes or ()

    def plays_again(self) -> bool:
        if self.leaving:
            return False
        try:
            return self.prompter.ask("Play again? [Y/n]", again_choice, advice.round_hint)
        except InputEnded:
            return False
