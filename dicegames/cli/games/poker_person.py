"""A person at Dice Poker is just another player: one who is asked."""

from collections.abc import Sequence
from functools import partial

from dicegames.cli import parsers
from dicegames.cli.options import Output
from dicegames.cli.prompts import QUIT, InputEnded, Prompter
from dicegames.engine.hands import HAND_SIZE
from dicegames.render.poker import advice

POSITIONS = "12345"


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


class PokerPerson:
    def __init__(self, output: Output, coach: bool) -> None:
        self.prompter, self.coach, self.leaving = Prompter(output), coach, False

    def reroll(self, dice: tuple[int, ...], rerolls: int) -> Sequence[int]:
        left = "last reroll" if rerolls == 1 else f"{rerolls} rerolls left"
        indexes = self.prompter.ask(
            f"Positions to reroll (1-{HAND_SIZE}; Enter stands; {left}):",
            reroll_choice,
            partial(advice.poker_hint, dice, rerolls),
        )
        self.leaving = indexes is None
        if self.coach and indexes is not None:
            self.prompter.comment(advice.poker_comment(dice, rerolls, indexes))
        return indexes or ()

    def plays_again(self) -> bool:
        if self.leaving:
            return False
        try:
            return self.prompter.ask("Play again? [Y/n]", again_choice, advice.round_hint)
        except InputEnded:
            return False
