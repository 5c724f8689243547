"""Pig at the command line: asking a person, and the game's `Game` record."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

import typer

from dicegames.analysis.pig.review import is_reviewable
from dicegames.analysis.pig.strategies import pig_strategy
from dicegames.analysis.strategy_names import HUMAN
from dicegames.cli.asking.keyboard import Keys
from dicegames.cli.asking.prompts import (
    QUICK_ANSWERS,
    QUIT,
    Hint,
    Prompter,
    Question,
    number_or_quit,
    prompter_of,
)
from dicegames.cli.games.game import Game, PlayOptions, strategy_files_for
from dicegames.cli.output import Output
from dicegames.engine.game import play
from dicegames.engine.pig import Pig, PigEvent, PigStep, new_pig
from dicegames.engine.position import Choice, Player, Position
from dicegames.library.setup import SEATS_OF_COMMAND
from dicegames.render.pig import advice
from dicegames.render.pig.lines import ASK_SCORE, how_to_play, people
from dicegames.render.pig.review import pig_review
from dicegames.render.pig.views import PigTranscript, pig_csv, pig_outcome, pig_summary
from dicegames.render.screen.streams import Stream


def pig_choice(answer: str, default: Choice, has_hint: bool) -> Choice:
    """Parse an answer as a roll or a hold. Enter alone gives the default, and q ends the run."""
    if answer in QUIT:
        raise typer.Exit
    if answer == "":
        return default
    if answer in ("r", "roll"):
        return "roll"
    if answer in ("h", "hold"):
        return "hold"
    hint = ", ? for a hint" if has_hint else ""
    raise ValueError(f"Type r to roll, h to hold{hint} or q to quit.")


def ask_score(output: Output, goal: int) -> int:
    """Ask for the score to start a turn from, which must be short of the goal."""
    parse = partial(number_or_quit, low=0, high=goal - 1)
    return prompter_of(output).ask(Question(ASK_SCORE, Keys(is_line=True)), parse)


def ask_choice(prompter: Prompter, position: Position, hint: Hint | None, name: str = "") -> Choice:
    """Ask whether to roll or hold, by `name` if there is one.

    With no `hint`, as in the `practice` command, the question stays on screen once answered.
    """
    whose_move = f"{name}, your move. " if name else ""
    enough = ", enough to win" if position.holding_wins else ""
    question = Question(
        f"{whose_move}Turn total {position.turn_score}{enough}: [r]oll or [h]old?",
        Keys(quick=("roll", "hold", *QUICK_ANSWERS)),
        hint=hint,
        rules=how_to_play(position.rules, position.goal),
        stays=hint is None,
    )
    default: Choice = "hold" if position.holding_wins else "roll"
    parse = partial(pig_choice, default=default, has_hint=hint is not None)
    return prompter.ask(question, parse, fresh=True)


class PigPerson:
    """A player that asks the person in one seat."""

    def __init__(self, output: Output, coach: bool, state: Pig, seat: int) -> None:
        self.prompter = prompter_of(output)
        self.coach = coach
        self.seats = len(state.scores)
        # People who share a terminal are asked by name. A pipe gets the assignment's words alone.
        is_shared = len(people(state)) > 1 and output.talk.is_terminal
        self.name = state.start.seats[seat].name if is_shared else ""
        self.rolled_at: Position | None = None  # the last position, if the answer was to roll
        self.said_to_hold = False  # True if the coach has already advised a hold in this turn.

    def __call__(self, position: Position) -> Choice:
        hint = partial(advice.pig_hint, position, self.seats)
        choice = ask_choice(self.prompter, position, hint, self.name)
        if self.coach:
            self.comment_on(position, choice)
        return choice

    def comment_on(self, position: Position, choice: Choice) -> None:
        """Let the coach speak. Rolling on too long is one mistake, however many rolls it takes."""
        if not self.is_same_turn(position):
            self.said_to_hold = False
        self.rolled_at = position if choice == "roll" else None
        comment = advice.pig_comment(position, self.seats, choice)
        would_repeat = choice == "roll" and self.said_to_hold
        if comment and not would_repeat:
            self.prompter.comment(comment)
            self.said_to_hold = choice == "roll"

    def is_same_turn(self, position: Position) -> bool:
        """Return whether this position follows from the last roll, within one turn."""
        last = self.rolled_at
        return (
            last is not None
            and (position.score, position.opponent) == (last.score, last.opponent)
            and position.turn_score > last.turn_score
        )


def transcript(stream: Stream, interactive: bool) -> PigTranscript:
    """Return a transcript that draws on a terminal, and prints plain lines anywhere else."""
    if not stream.can_draw:
        return PigTranscript(stream)
    # These are imported here because they need Rich, which a pipe shouldn't wait for.
    from dicegames.render.pig.table import PigTable
    from dicegames.render.pig.terminal import PigOnTerminal

    return PigTable(stream) if interactive else PigOnTerminal(stream)


def play_on(state: Pig, dice: Iterator[int], options: PlayOptions) -> Iterator[PigStep]:
    """Seat the players that a game names, and return its steps from here to the end."""
    seats = len(state.strategies)
    files = strategy_files_for(state, options.strategy_files)
    computers = {
        name: pig_strategy(files.get(name, name), seats, state.start.goal, state.rules)
        for name in dict.fromkeys(state.strategies)  # each once, in order
        if name != HUMAN
    }
    players = seated(state, state.strategies, computers, options.output, options.coach)
    return play(state, players, dice)


def seated(
    state: Pig,
    strategies: Sequence[str],
    computers: Mapping[str, Player],
    output: Output,
    coach: bool,
) -> list[Player]:
    """Return a player for each seat: the computer of that name, or a person who is asked."""
    return [
        PigPerson(output, coach, state, seat) if name == HUMAN else computers[name]
        for seat, name in enumerate(strategies)
    ]


PIG: Game[PigEvent, Pig] = Game(
    name="pig",
    commands=tuple(SEATS_OF_COMMAND),
    play_on=play_on,
    transcript=transcript,
    csv=pig_csv,
    outcome=pig_outcome,
    summary=pig_summary,
    review=pig_review,
    rematch=lambda state, seed: new_pig(state.start._replace(seed=seed, games_won=state.games_won)),
    rematch_question=lambda state: "Rematch?",
    throws_dice=lambda event: event.event == "roll",
    is_persons_move=lambda state: state.seat.is_person,
    is_reviewable=is_reviewable,
)
