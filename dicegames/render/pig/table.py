"""Pig for people at the keyboard. Whenever they are asked, all that they need is in view."""

from collections.abc import Sequence
from functools import partial

from rich.console import Group
from rich.text import Text

from dicegames.engine.pig import Pig, PigEvent, PigStep
from dicegames.engine.rules import CLASSIC
from dicegames.render.pig import lines
from dicegames.render.pig.lines import TranscriptLine
from dicegames.render.pig.scoreboard import scoreboard
from dicegames.render.pig.terminal import PigOnTerminal
from dicegames.render.screen.live import Extra, Part
from dicegames.render.screen.streams import Stream

KEYS = "Press r or Enter to roll, h to hold, ? for a hint and q to quit."


class PigTable(PigOnTerminal):
    """A transcript in which the whole of the turn in progress is redrawn in place.

    A person's turn also shows what has happened since their last move. When a turn ends, just its
    scores and its dice are left on the screen.
    """

    def __init__(self, stream: Stream) -> None:
        super().__init__(stream)
        self.turn: Pig | None = None  # the state at the start of the turn in progress
        self.last_comments: dict[int, list[Text]] = {}  # the coach's, on each seat's last turn

    def show(self, event: PigEvent, state: Pig) -> None:
        """Show an event, given the state after it."""
        if event.event == "start":
            self.last_comments = {}
        super().show(event, state)

    def recap(self, steps: Sequence[PigStep]) -> None:
        """Gather the news of a resumed game, and then show its turn in progress."""
        for event, state in steps:
            self.news.note(event, state)
        super().recap(steps)

    def welcome(self, line: TranscriptLine, state: Pig) -> None:
        """Say who is playing, and how to play."""
        super().welcome(line, state)
        if state.rules is CLASSIC:
            instructions = lines.how_to_play(state.rules, state.start.goal)
        else:  # the game's first line has described the rules
            instructions = lines.aim_of_game(state.start.goal)
        self.terminal.say(f"{instructions} {KEYS}", "aside")

    def open_turn(self, state: Pig) -> None:
        """Start to redraw a new turn."""
        self.turn = state
        self.live.show(partial(self.turn_in_play, state))

    def show_rolls(self) -> None:
        self.live.draw()

    def settle_turn(self) -> None:
        """Leave the turn on the screen, and keep the coach's words for that seat's next turn."""
        had_choice = any(state.turn_score for _, state in self.rolls)
        if self.turn and had_choice:
            self.last_comments[self.turn.player] = self.live.comments
        super().settle_turn()
        self.turn = None

    def whole_turn(self) -> list[Text]:
        """Return the scores at the start of the turn, and all of its dice."""
        return [*self.turn_opening(self.turn), *self.dice()] if self.turn else []

    def turn_in_play(self, state: Pig) -> list[Part]:
        """Return the table as the seat whose turn it is sees it, and then the turn's dice."""
        if not state.seat.is_person:
            return [*self.turn_opening(state), *self.rolls_so_far()]
        whose_turn = self.headline(lines.whose_turn(state, self.punctuation))
        if len(lines.people(state)) == 1:
            whose_turn.append(" (you)")
        return [*self.table(state, state.player), whose_turn, *self.rolls_so_far()]

    def table(self, state: Pig, seat: int) -> list[Part]:
        """Return what a person needs to know, oldest first: the coach's words, then the scores."""
        parts: list[Part] = [Extra(Text()), *self.coaching(state, seat)]
        if any(state.games_won):
            parts.append(self.terminal.text(lines.match_score(state), "bold"))
        return parts + list(scoreboard(self.terminal, state, self.news.since_last_move(seat)))

    def coaching(self, state: Pig, seat: int) -> list[Part]:
        """Return the coach's words on a person's last turn. A short window drops each `Extra`."""
        comments = self.last_comments.get(seat)
        if not comments:
            return []
        is_alone = len(lines.people(state)) == 1
        whose = (
            "your" if is_alone else f"{state.start.seats[seat].name}{self.punctuation.apostrophe}s"
        )
        heading = self.terminal.text(f"From {whose} last turn:", "aside")
        if len(self.rolls) > 1:  # The person has chosen again since, so all of the words may go.
            return [Extra(Group(heading, *comments))]
        *earlier, latest = comments
        return [heading, *map(Extra, earlier), latest]

    def rolls_so_far(self) -> list[Part]:
        """Return the turn's dice, the latest roll's line, and a person's score if they hold."""
        if not self.rolls:
            return []
        line, state = self.rolls[-1]
        parts: list[Part] = [*map(Extra, self.dice()), self.roll_line(line, state)]
        if state.seat.is_person and state.turn_score:
            total = state.scores[state.player] + state.turn_score
            parts.append(Extra(Text(f"If you hold, your score will be {total}.", "aside")))
        return parts

    def sum_up(self, state: Pig) -> None:
        """Show the table once more, for the question of a rematch."""
        seat = self.last_to_choose(state)
        you_are = self.terminal.text(lines.you_are(state))
        self.live.show(lambda: [*self.table(state, seat), you_are])

    def last_to_choose(self, state: Pig) -> int:
        """Return the seat of the person who made the last choice, or else the first seat."""
        seats = state.start.seats
        chosen = [turn.seat for turn in self.news.turns if turn.had_choice]
        people = [seat for seat in chosen if seats[seat].is_person]
        return people[-1] if people else 0
