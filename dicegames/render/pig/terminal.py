"""Pig on a terminal: a turn's dice side by side, a colour per seat and bars toward the goal."""

from rich.panel import Panel
from rich.text import Text

from dicegames.engine.pig import Pig, PigEvent
from dicegames.render.pig import lines
from dicegames.render.pig.lines import TranscriptLine
from dicegames.render.pig.news import News
from dicegames.render.pig.scoreboard import (
    BAR_WIDTH,
    NARROWEST_BAR,
    score_with_bar,
    scoreboard,
    seat_colour,
)
from dicegames.render.pig.views import PigTranscript
from dicegames.render.screen.dice_art import SMALL, DrawnDie, draw_dice
from dicegames.render.screen.streams import Stream

RISK_WIDTH = len(" 100 at risk")  # kept free, so that a bar keeps its width as the points grow


class PigOnTerminal(PigTranscript):
    """A transcript of Pig with colours, drawn dice and bars, for a game that is watched."""

    def __init__(self, stream: Stream) -> None:
        super().__init__(stream)
        self.terminal = stream.terminal
        self.live = stream.live
        self.news = News()
        # These rolls' dice are still being redrawn. Each line comes with the state after it.
        self.rolls: list[tuple[TranscriptLine, Pig]] = []

    def show(self, event: PigEvent, state: Pig) -> None:
        """Show an event, given the state after it, and add it to the news."""
        self.news.note(event, state)
        super().show(event, state)

    def show_line(self, line: TranscriptLine, state: Pig) -> None:
        """Show one line. Any line but a roll first leaves the turn so far on the screen."""
        if line.kind == "roll":
            if not self.live.has_scene:  # the earlier rolls are on the screen for good
                self.rolls = []
            self.rolls.append((line, state))
            self.show_rolls()
        elif line.kind != "score":  # The scores are drawn with the line that says whose turn it is.
            self.settle_turn()
            self.draw(line, state)

    def draw(self, line: TranscriptLine, state: Pig) -> None:
        """Show one of the transcript's lines in the style of its kind."""
        match line.kind:
            case "welcome":
                self.welcome(line, state)
            case "turn":
                self.open_turn(state)
            case "total":
                self.terminal.show(score_with_bar(self.terminal, line, state))
                if state.phase == "turn":
                    self.stream.line("")
            case "pig-out":
                lost = self.news.points_lost()
                self.terminal.show(Text.assemble((line.text, "bad"), (lost, "aside")))
            case "rules":
                self.terminal.say(line.text, "bold")
            case "wipe":
                self.terminal.say(line.text, "bad")
            case "final":
                self.terminal.show("", Text(line.text, "bold"))
            case "winner":
                colour = seat_colour(line.seat)
                self.terminal.show(Panel.fit(self.headline(line), border_style=colour))
            case _:
                self.terminal.show(self.headline(line))

    def headline(self, line: TranscriptLine) -> Text:
        """Return a line in bold, in the colour of its seat."""
        text = self.terminal.text(line.text)
        text.stylize("bold")
        text.stylize(seat_colour(line.seat))
        return text

    def welcome(self, line: TranscriptLine, state: Pig) -> None:
        """Say who is playing."""
        self.terminal.say(line.text, seat_colour(line.seat))
        for index, seat in enumerate(state.start.seats):
            if not seat.is_person:
                level = lines.strategy_for_people(seat.strategy, state.rules)
                introduction = f"{seat.name} is the computer, playing {level}."
                self.terminal.say(introduction, seat_colour(index))

    def open_turn(self, state: Pig) -> None:
        """Show the start of a turn."""
        self.terminal.show(*self.turn_opening(state))

    def turn_opening(self, state: Pig) -> list[Text]:
        """Return a blank line, every score, and whose turn it is."""
        whose_turn = self.headline(lines.whose_turn(state, self.punctuation))
        return [Text(), *scoreboard(self.terminal, state, news={}), whose_turn]

    def show_rolls(self) -> None:
        """Have the turn's dice drawn at the next pause, or when they are settled."""
        # The scene is the function that `live` calls whenever it redraws the foot of the screen.
        self.live.scene = self.whole_turn

    def settle_turn(self) -> None:
        """Leave the turn so far on the screen for good."""
        if self.live.has_scene:
            self.live.scene = self.whole_turn
            self.live.settle()
        self.rolls = []

    def whole_turn(self) -> list[Text]:
        """Return the turn's dice, above a line for every roll."""
        return self.dice() + [self.roll_line(line, state) for line, state in self.rolls]

    def dice(self) -> list[Text]:
        """Return the turn's dice side by side, with a pig-out in red."""
        dice = []
        for _, state in self.rolls:
            style = "bad" if state.pigged_out else seat_colour(state.player)
            last_throw = state.rolls[-state.rules.dice :]
            dice += [DrawnDie(face, style) for face in last_throw]
        return draw_dice(self.terminal, dice, SMALL, together=state.rules.dice)

    def roll_line(self, line: TranscriptLine, state: Pig) -> Text:
        """Return a roll's line, with as much about the points at risk as there is room for."""
        turn_score = state.turn_score
        text = Text(line.text)
        risk = Text(f"{turn_score} at risk", "risk")
        room = self.terminal.width - len(f"{line.text}  ")
        if not turn_score or len(risk) > room:
            return text
        width = min(BAR_WIDTH, room - RISK_WIDTH)
        if width < NARROWEST_BAR:
            return Text.assemble(text, "  ", risk)
        goal = state.start.goal
        score = state.position.score
        bar = self.terminal.bar(width, score / goal, turn_score / goal, seat_colour(state.player))
        return Text.assemble(text, "  ", bar, " ", risk)
