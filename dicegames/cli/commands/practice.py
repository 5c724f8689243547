"""`practice`: a drill on the player's own mistakes."""

import time

import typer

from dicegames.cli.asking.prompts import Prompter, prompter_of
from dicegames.cli.games.pig import ask_choice
from dicegames.cli.games.reroll import ask_reroll
from dicegames.cli.games.saved import GAME_NAMES
from dicegames.cli.output import Output
from dicegames.cli.parsing import parsers
from dicegames.cli.parsing.options import argument, option
from dicegames.render.data import csv_rows
from dicegames.saves.folder import newest_first
from dicegames.training.history import PastAnswer, history_path, read_history, remember
from dicegames.training.lesson import own_mistakes, plan_lesson
from dicegames.training.pig import pig_feedback, position_of
from dicegames.training.poker import hand_of, poker_feedback
from dicegames.training.reading import TRAINERS, read_games, summaries_of
from dicegames.training.summary import Puzzle
from dicegames.training.trainer import Feedback

COLUMNS = ("game", "where", "right", "cost")


def practice(
    *,
    game: str | None = argument(
        "GAME",
        "pig or poker. Default: those in which you made mistakes.",
        parsers.one_of(*GAME_NAMES),
        offer=GAME_NAMES,
    ),
    count: int = option("--count N", "How many questions.", parsers.whole(1, 200), 10),
    output: Output,
) -> None:
    """Drill your own mistakes, costliest first.

    Answer as in the game. What you miss comes back next time, and what you get right comes back
    after days. Other questions are mixed in, so that no one answer is always right.

    Examples:
        dicegames practice
        dicegames practice poker --count 5
    """
    games = [game] if game else GAME_NAMES
    played = read_games(newest_first(), games, player=None, screen=output.screen)
    mistakes = {
        TRAINERS[name]: own_mistakes(TRAINERS[name], summaries_of(name, played)) for name in games
    }
    if not any(mistakes.values()):
        output.talk.say("You have no saved mistakes yet, so these are choices that often come up.")
    puzzles = plan_lesson(mistakes, list(read_history()), count, time.time())
    drill = Drill(output)
    try:
        for number, puzzle in enumerate(puzzles, 1):
            drill.ask(puzzle, f"{number} of {len(puzzles)}")
    finally:
        drill.conclude()


def ask_pig(prompter: Prompter, puzzle: Puzzle) -> Feedback:
    """Ask whether to roll or hold in a puzzle's position, and mark the answer."""
    position = position_of(puzzle)
    return pig_feedback(position, ask_choice(prompter, position, hint=None))


def ask_poker(prompter: Prompter, puzzle: Puzzle) -> Feedback:
    """Ask which dice of a puzzle's hand to reroll, and mark the answer."""
    hand = hand_of(puzzle)
    if prompter.talk.can_draw:
        from dicegames.render.poker.machine import Machine

        prompter.talk.live.show(Machine(prompter.talk.terminal, hand.dice, hand.pays))
    indexes = ask_reroll(prompter, hand.dice, hand.rerolls, hand.pays, hint=None)
    if indexes is None:  # The person has answered q.
        raise typer.Exit
    return poker_feedback(hand, indexes)


ASKERS = {"pig": ask_pig, "poker": ask_poker}


class Drill:
    """Asks the questions, and keeps the score and the history."""

    def __init__(self, output: Output) -> None:
        self.output = output
        self.asked = 0
        self.right = 0
        self.can_remember = True

    def ask(self, puzzle: Puzzle, number: str) -> None:
        """Ask one puzzle under its `number`, such as "3 of 10", and explain the answer."""
        self.show_question(puzzle, number)
        ask_in_game = ASKERS[puzzle.game]
        feedback = ask_in_game(prompter_of(self.output), puzzle)
        right = feedback.cost < TRAINERS[puzzle.game].least_mistake
        self.add_to_history(PastAnswer(puzzle, right, time.time()))
        self.show_answer_data(puzzle, feedback, right)
        self.asked += 1
        if right:
            self.right += 1
        self.output.talk.say(feedback.explanation, "good" if right else "risk")

    def show_question(self, puzzle: Puzzle, number: str) -> None:
        trainer = TRAINERS[puzzle.game]
        record = {"event": "question", "game": puzzle.game, **trainer.fields(puzzle)}
        self.output.show_event(json=record)
        self.output.talk.say(f"\n{number}: {trainer.title}", "bold")
        self.output.talk.say(trainer.describe(puzzle))

    def show_answer_data(self, puzzle: Puzzle, feedback: Feedback, right: bool) -> None:
        """Print how an answer was marked, if the output is JSON or CSV."""
        record = {"event": "answer", "right": right, "cost": feedback.cost, "best": feedback.best}
        row = (puzzle.game, puzzle.where, right, feedback.cost)
        self.output.show_event(json=record, csv=csv_rows(COLUMNS, [row], header=self.asked == 0))

    def add_to_history(self, answer: PastAnswer) -> None:
        """Add to the history. If that fails, warn once and go on without it."""
        if not self.can_remember:
            return
        try:
            remember(answer)
        except OSError as error:
            self.can_remember = False
            cause = f"can't write {history_path()} ({error.strerror})"
            warning = f"Warning: {cause}, so these answers won't be remembered."
            self.output.screen.note(warning, "risk")

    def conclude(self) -> None:
        """Give the score, however far the drill got."""
        self.output.screen.settle()
        self.output.show_outcome(str(self.right))
        if self.asked:
            self.output.talk.say(f"\nYou got {self.right} of {self.asked} right.")
