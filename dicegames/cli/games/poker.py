"""Dice Poker at the command line: asking a person, and the game's `Game` record."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from dicegames.analysis.poker.strategies import poker_strategy
from dicegames.cli import parsers
from dicegames.cli.games.game import Game, PlayOptions, strategy_files_for
from dicegames.cli.output import Output
from dicegames.cli.prompts import QUICK_ANSWERS, QUIT, Hint, Prompter, Question, prompter_of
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

POSITIONS = "12345"  # what a person types for the dice at indexes 0 to 4


def reroll_choice(answer: str, dice: Sequence[int], has_hint: bool) -> tuple[int, ...] | None:
    """Parse an answer such as `1 3 5` or `keep 4 4` as the indexes to reroll, or None to quit."""
    if answer in QUIT:
        return None
    if answer in ("", "stand"):
        return ()
    keep = re.fullmatch(r"k(?:eep)?(.*)", answer)
    if keep:
        return indexes_not_kept(parsers.without_separators(keep[1]), dice)
    typed = POSITIONS if answer == "all" else parsers.without_separators(answer)
    are_positions = all(character in POSITIONS for character in typed)
    has_repeats = len(set(typed)) < len(typed)
    if not typed or not are_positions or has_repeats:
        others = "all, stand, ? or q" if has_hint else "all, stand or q"
        are_faces = bool(typed) and set(typed) <= {str(face) for face in dice}
        how = "by position, not by face" if are_faces else "by position"
        raise ValueError(f"Choose dice {how}: 1 to 5, each once, as in 1 3 5. Or {others}.")
    return tuple(sorted(POSITIONS.index(position) for position in typed))


def indexes_not_kept(kept_faces: str, dice: Sequence[int]) -> tuple[int, ...]:
    """Return the indexes of the dice that are left once these faces, such as "44", are kept."""
    reminder = f"Keep faces that you have, as in keep {example_keep(dice)}."
    if not kept_faces:
        raise ValueError(reminder)
    left = list(range(len(dice)))
    for face in kept_faces:
        showing_it = [index for index in left if str(dice[index]) == face]
        if not showing_it:
            raise ValueError(reminder)
        left.remove(showing_it[0])
    return tuple(left)


def example_keep(dice: Sequence[int]) -> str:
    """Return faces that a player might well keep: those that match, or else those from 2 to 5."""
    matching = [face for face in dice if dice.count(face) > 1]
    middle = [face for face in dice if face not in (1, 6)]
    return spaced(sorted(matching or middle))


def ask_reroll(
    prompter: Prompter, dice: Sequence[int], rerolls: int, pays: Pays, hint: Hint | None
) -> tuple[int, ...] | None:
    """Ask which dice to reroll, and return their indexes, or None to quit.

    With no `hint`, as in the `practice` command, the question stays on screen once answered.
    """
    left = "last reroll" if rerolls == 1 else f"{rerolls} rerolls left"
    text = f"Positions to reroll (1-{HAND_SIZE}; Enter stands; {left}):"
    question = Question(text, quick=QUICK_ANSWERS, hint=hint, rules=rules(pays), stays=hint is None)
    return prompter.ask(question, partial(reroll_choice, dice=dice, has_hint=hint is not None))


class PokerPerson:
    """A player that asks the person at the keyboard."""

    def __init__(self, output: Output, coach: bool, pays: Pays) -> None:
        self.prompter = prompter_of(output)
        self.coach = coach
        self.pays = pays
        self.round_hint = partial(advice.round_hint, pays)
        self.leaving = False  # they answered q, so this round is their last
        self.last_mistake: tuple[str, str] | None = None  # in this hand: the move, and the best

    def reroll(self, dice: tuple[int, ...], rerolls: int) -> Sequence[int]:
        """Ask for the indexes to reroll. Someone who quits stands, and so is still paid."""
        hint = partial(advice.poker_hint, dice, rerolls, self.pays)
        indexes = ask_reroll(self.prompter, dice, rerolls, self.pays, hint)
        self.leaving = indexes is None
        if indexes is None:
            return ()
        if self.coach:
            self.comment_on(dice, rerolls, indexes)
        return indexes

    def comment_on(self, dice: tuple[int, ...], rerolls: int, indexes: Sequence[int]) -> None:
        """Let the coach speak, unless it would repeat itself within one hand."""
        if rerolls == REROLLS:  # a new hand
            self.last_mistake = None
        comment = advice.poker_comment(dice, rerolls, indexes, self.pays)
        mistake = move_by_faces(dice, indexes), advice.best_move(dice, rerolls, self.pays)
        if comment and mistake != self.last_mistake:
            self.prompter.comment(comment)
            self.last_mistake = mistake

    def plays_again(self) -> bool:
        """Ask whether to play another round, unless the person has already quit."""
        if self.leaving:
            return False
        return self.prompter.confirm("Play again?", default=True, hint=self.round_hint)

    def agrees_to_play(self, state: Poker) -> bool:
        """Ask before any money is staked, if a person resumes between rounds at a keyboard."""
        if not (state.phase == "deal" and self.prompter.at_keyboard):
            return True
        question = f"You have ${state.bankroll}. Deal round {state.round + 1} for ${STAKE}?"
        return self.prompter.confirm(question, default=True, hint=self.round_hint)


def transcript(stream: Stream, interactive: bool) -> PokerTranscript:
    """Return a transcript that draws on a terminal, and prints plain lines anywhere else."""
    if not stream.can_draw:
        return PokerTranscript(stream)
    from dicegames.render.poker.terminal import PokerOnTerminal

    return PokerOnTerminal(stream, interactive)


def play_on(state: Poker, dice: Iterator[int], options: PlayOptions) -> Iterator[PokerStep]:
    """Seat the player that a game names, and return its steps from here to the end."""
    if state.has_person:
        return played_by(PokerPerson(options.output, options.coach, state.pays), state, dice)
    files = strategy_files_for(state, options.strategy_files)
    name = state.start.strategy
    # A user's strategy is looked up among the files given. A built-in one keeps its name.
    strategy = poker_strategy(files.get(name, name), state.pays)
    return play(state, PokerPlayer(strategy), dice)


def played_by(person: PokerPerson, state: Poker, dice: Iterator[int]) -> Iterator[PokerStep]:
    """Yield the steps of a person's game. Nothing is asked until the first step is wanted."""
    if person.agrees_to_play(state):
        yield from play(state, PokerPlayer(person.reroll, person.plays_again), dice)


POKER: Game[PokerEvent, Poker] = Game(
    name="poker",
    commands=["poker"],
    play_on=play_on,
    transcript=transcript,
    csv=poker_csv,
    outcome=poker_outcome,
    summary=poker_summary,
    review=poker_review,
)
