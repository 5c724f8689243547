"""Dice Poker at the command line: asking a person, and the game's `Game` record."""

from collections.abc import Iterator, Sequence
from functools import partial

import typer

from dicegames.analysis.poker.strategies import poker_strategy
from dicegames.cli.asking.prompts import prompter_of
from dicegames.cli.games.game import Game, PlayOptions, strategy_files_for
from dicegames.cli.games.reroll import ask_reroll
from dicegames.cli.output import Output
from dicegames.engine.game import play
from dicegames.engine.pays import Pays
from dicegames.engine.poker import (
    DEFAULT_BANKROLL,
    REROLLS,
    STAKE,
    Poker,
    PokerEvent,
    PokerPlayer,
    PokerStep,
    new_poker,
)
from dicegames.render.poker import advice
from dicegames.render.poker.review import poker_review
from dicegames.render.poker.views import (
    PokerTranscript,
    move_by_faces,
    poker_csv,
    poker_outcome,
    poker_summary,
)
from dicegames.render.screen.streams import Stream


class PokerPerson:
    """A player that asks the person at the keyboard."""

    def __init__(self, output: Output, coach: bool, pays: Pays) -> None:
        self.prompter = prompter_of(output)
        self.coach = coach
        self.pays = pays
        self.round_hint = partial(advice.round_hint, pays)
        self.leaving = False  # True if a pipe answered q, so this round is the last.
        self.last_mistake: tuple[str, str] | None = None  # the move made, and the best move

    def reroll(self, dice: tuple[int, ...], rerolls: int) -> Sequence[int]:
        """Ask for the indexes to reroll.

        If the person quits at a keyboard, the saved hand waits for them. In a pipe they stand, and
        so are still paid.
        """
        hint = partial(advice.poker_hint, dice, rerolls, self.pays)
        indexes = ask_reroll(self.prompter, dice, rerolls, self.pays, hint)
        if indexes is None:
            if self.prompter.at_keyboard:
                raise typer.Exit
            self.leaving = True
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


def rematch(state: Poker, seed: str) -> Poker:
    """Return a new game with the same settings. Whoever went broke gets $100 or more."""
    bankroll = state.start.bankroll
    if state.is_broke:
        bankroll = max(bankroll, DEFAULT_BANKROLL)
    return new_poker(state.start._replace(seed=seed, bankroll=bankroll))


POKER: Game[PokerEvent, Poker] = Game(
    name="poker",
    commands=["poker"],
    play_on=play_on,
    transcript=transcript,
    csv=poker_csv,
    outcome=poker_outcome,
    summary=poker_summary,
    review=poker_review,
    rematch=rematch,
    rematch_question=lambda state: f"Start again with a new ${state.bankroll}?",
    throws_dice=lambda event: event.event in ("deal", "reroll"),
    is_persons_move=lambda state: state.has_person,
)
