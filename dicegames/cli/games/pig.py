"""Pig at the command line: asking a person, and the game's `Game` record."""

from collections.abc import Iterator
from functools import partial

import typer

from dicegames.analysis.pig.review import is_reviewable
from dicegames.analysis.pig.strategies import pig_strategy
from dicegames.analysis.strategy_names import HUMAN
from dicegames.cli import parsers
from dicegames.cli.games.game import Game, PlayOptions, strategy_files_for
from dicegames.cli.options import Output
from dicegames.cli.prompts import QUICK, QUIT, Hint, Prompter, Question, prompter_of
from dicegames.engine.game import play
from dicegames.engine.pig import Pig, PigEvent, PigStep
from dicegames.engine.position import Choice, Position
from dicegames.library.setup import SEATS_OF_COMMAND
from dicegames.render.pig import advice
from dicegames.render.pig.lines import ASK_SCORE, how_to_play
from dicegames.render.pig.review import pig_review
from dicegames.render.pig.views import PigTranscript, pig_csv, pig_outcome, pig_summary
from dicegames.render.screen.streams import Stream
from dicegames.saves.pig import READER


def pig_choice(answer: str, default: Choice, has_hint: bool) -> Choice:
    if answer in QUIT:
        raise typer.Exit
    choices: dict[str, Choice] = {"r": "roll", "roll": "roll", "h": "hold", "hold": "hold"}
    if answer and answer not in choices:
        hint = ", ? for a hint" if has_hint else ""
        raise ValueError(f"Type r to roll, h to hold{hint} or q to quit.")
    return choices.get(answer, default)


def ask_score(output: Output, goal: int) -> int:
    def understand(answer: str) -> int:
        if answer in QUIT:
            raise typer.Exit
        return parsers.whole(0, goal - 1)(answer)

    return prompter_of(output).ask(Question(ASK_SCORE), understand)


def ask_choice(prompter: Prompter, position: Position, hint: Hint | None) -> Choice:
    """Ask whether to roll or hold. Practice gives no `hint`, and its questions stay in sight."""
    enough = ", enough to win" if position.holding_wins else ""
    question = Question(
        f"Turn total {position.turn_score}{enough}: [r]oll or [h]old?",
        ("roll", "hold", *QUICK),
        hint,
        how_to_play(position.rules, position.goal),
        stays=hint is None,
    )
    default: Choice = "hold" if position.holding_wins else "roll"
    understand = partial(pig_choice, default=default, has_hint=hint is not None)
    return prompter.ask(question, understand, fresh=True)


class PigPerson:
    """Everyone at the keyboard."""

    def __init__(self, output: Output, coach: bool, seats: int) -> None:
        self.prompter, self.coach, self.seats = prompter_of(output), coach, seats
        self.rolled_at: Position | None = None  # the last position, if the answer was to roll
        self.said_to_hold = False  # in this turn

    def __call__(self, position: Position) -> Choice:
        choice = ask_choice(self.prompter, position, partial(advice.pig_hint, position, self.seats))
        if self.coach:
            self.comment_on(position, choice)
        return choice

    def comment_on(self, position: Position, choice: Choice) -> None:
        """Let the coach speak. Rolling on too long is one mistake, however many rolls it takes."""
        if not self.is_same_turn(position):
            self.said_to_hold = False
        self.rolled_at = position if choice == "roll" else None
        comment = advice.pig_comment(position, self.seats, choice)
        if comment and not (choice == "roll" and self.said_to_hold):
            self.prompter.comment(comment)
            self.said_to_hold = choice == "roll"

    def is_same_turn(self, position: Position) -> bool:
        last = self.rolled_at
        return (
            last is not None
            and (position.score, position.opponent) == (last.score, last.opponent)
            and position.turn_score > last.turn_score
        )


def transcript(stream: Stream, interactive: bool) -> PigTranscript:
    if not stream.terminal:
        return PigTranscript(stream)
    from dicegames.render.pig.terminal import PigOnTerminal

    return PigOnTerminal(stream, interactive)


def play_on(state: Pig, dice: Iterator[int], options: PlayOptions) -> Iterator[PigStep]:
    seated, files = state.strategies, strategy_files_for(state, options.strategy_files)
    person = PigPerson(options.output, options.coach, len(seated))
    computers = {
        name: pig_strategy(files.get(name, name), len(seated), state.start.goal, state.rules)
        for name in dict.fromkeys(seated)
        if name != HUMAN
    }
    return play(state, [computers.get(name, person) for name in seated], dice)


PIG: Game[PigEvent, Pig] = Game(
    "pig",
    tuple(SEATS_OF_COMMAND),
    READER,
    play_on,
    transcript,
    pig_csv,
    pig_outcome,
    pig_summary,
    pig_review,
    is_reviewable,
    is_paced=lambda event, state: event.event == "roll" and state.seat.strategy != HUMAN,
)
