"""Dice Poker at the command line: asking a person, and the game's `Game` record."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from dicegames.analysis.poker.strategies import poker_strategy
from dicegames.cli import parsers
from dicegames.cli.games.game import Game, PlayOptions, strategy_files_for
from dicegames.cli.options import Output
from dicegames.cli.prompts import QUICK, QUIT, Hint, Prompter, Question, prompter_of
from dicegames.engine.game import play
from dicegames.engine.hands import HAND_SIZE
from dicegames.engine.pays import Pays
from dicegames.engine.poker import REROLLS, STAKE, Poker, PokerEvent, PokerPlayer, PokerStep
from dicegames.render.poker import advice
from dicegames.render.poker.review import poker_review
from dicegames.render.poker.views import (
    PokerTranscript,
    move_by_faces,
    poker_csv,
    poker_outcome,
    poker_summary,
    rules,
)
from dicegames.render.screen.streams import Stream
from dicegames.render.words import spaced
from dicegames.saves.poker import READER

POSITIONS = "12345"


def reroll_choice(answer: str, dice: Sequence[int], has_hint: bool) -> tuple[int, ...] | None:
    """The indexes to reroll, or None to quit."""
    if answer in QUIT:
        return None
    if answer in ("", "stand"):
        return ()
    if kept := re.fullmatch(r"k(?:eep)?(.*)", answer):
        return all_but(parsers.digits(kept[1]), dice)
    typed = POSITIONS if answer == "all" else parsers.digits(answer)
    if not typed or not set(typed) <= set(POSITIONS) or len(set(typed)) < len(typed):
        others = "all, stand, ? or q" if has_hint else "all, stand or q"
        raise ValueError(
            f"Choose dice by position, not by face: 1 to 5, each once, as in 1 3 5. Or {others}."
        )
    return tuple(sorted(map(POSITIONS.index, typed)))


def all_but(faces: str, dice: Sequence[int]) -> tuple[int, ...]:
    """The indexes of the dice that aren't kept."""
    left = dict(enumerate(map(str, dice)))
    for face in faces or "?":
        if face not in left.values():
            raise ValueError(f"Keep faces that you have, as in keep {example_keep(dice)}.")
        del left[next(index for index in left if left[index] == face)]
    return tuple(left)


def example_keep(dice: Sequence[int]) -> str:
    """Faces that a player might well keep: those that match, or else the middle ones."""
    matching = [face for face in dice if dice.count(face) > 1]
    return spaced(sorted(matching or [face for face in dice if face not in (1, 6)]))


def ask_reroll(
    prompter: Prompter, dice: Sequence[int], rerolls: int, pays: Pays, hint: Hint | None
) -> tuple[int, ...] | None:
    left = "last reroll" if rerolls == 1 else f"{rerolls} rerolls left"
    text = f"Positions to reroll (1-{HAND_SIZE}; Enter stands; {left}):"
    question = Question(text, QUICK, hint, rules(pays), stays=hint is None)
    return prompter.ask(question, partial(reroll_choice, dice=dice, has_hint=hint is not None))


class PokerPerson:
    def __init__(self, output: Output, coach: bool, pays: Pays) -> None:
        self.pays, self.round_hint = pays, partial(advice.round_hint, pays)
        self.prompter, self.coach, self.leaving = prompter_of(output), coach, False
        self.last_mistake: tuple[str, str] | None = None  # of this hand: the move, and the best

    def reroll(self, dice: tuple[int, ...], rerolls: int) -> Sequence[int]:
        indexes = ask_reroll(
            self.prompter,
            dice,
            rerolls,
            self.pays,
            partial(advice.poker_hint, dice, rerolls, self.pays),
        )
        self.leaving = indexes is None
        if self.coach and indexes is not None:
            self.comment_on(dice, rerolls, indexes)
        return indexes or ()

    def comment_on(self, dice: tuple[int, ...], rerolls: int, indexes: Sequence[int]) -> None:
        """Let the coach speak, unless it would repeat itself within one hand."""
        if rerolls == REROLLS:
            self.last_mistake = None
        comment = advice.poker_comment(dice, rerolls, indexes, self.pays)
        mistake = move_by_faces(dice, indexes), advice.best_move(dice, rerolls, self.pays)
        if comment and mistake != self.last_mistake:
            self.prompter.comment(comment)
            self.last_mistake = mistake

    def plays_again(self) -> bool:
        return not self.leaving and self.prompter.confirm("Play again?", True, self.round_hint)

    def sits_down(self, state: Poker) -> bool:
        """Someone who comes back to a terminal is asked before any money is staked."""
        if not (state.phase == "deal" and self.prompter.at_keyboard):
            return True
        question = f"You have ${state.bankroll}. Deal round {state.round + 1} for ${STAKE}?"
        return self.prompter.confirm(question, True, self.round_hint)


def transcript(stream: Stream, interactive: bool) -> PokerTranscript:
    if not stream.terminal:
        return PokerTranscript(stream)
    from dicegames.render.poker.terminal import PokerOnTerminal

    return PokerOnTerminal(stream, interactive)


def play_on(state: Poker, dice: Iterator[int], options: PlayOptions) -> Iterator[PokerStep]:
    if state.has_person:
        return played_by(PokerPerson(options.output, options.coach, state.pays), state, dice)
    name = state.start.strategy
    strategy = poker_strategy(
        strategy_files_for(state, options.strategy_files).get(name, name), state.pays
    )
    return play(state, PokerPlayer(strategy), dice)


def played_by(person: PokerPerson, state: Poker, dice: Iterator[int]) -> Iterator[PokerStep]:
    if person.sits_down(state):
        yield from play(state, PokerPlayer(person.reroll, person.plays_again), dice)


POKER: Game[PokerEvent, Poker] = Game(
    "poker",
    ["poker"],
    READER,
    play_on,
    transcript,
    poker_csv,
    poker_outcome,
    poker_summary,
    poker_review,
)
