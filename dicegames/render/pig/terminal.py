"""Pig on a terminal: a turn's dice side by side, a colour per seat and bars toward the goal."""

from string import digits

from rich.cells import cell_len
from rich.panel import Panel
from rich.text import Text

from dicegames.engine.pig import Pig
from dicegames.engine.rules import CLASSIC
from dicegames.render.pig.lines import TranscriptLine, aim_of_game, how_to_play, strategy_for_people
from dicegames.render.pig.views import PigTranscript
from dicegames.render.screen.dice_art import SMALL, Die, draw_dice
from dicegames.render.screen.streams import Stream

BAR_WIDTH = 25
NARROWEST_BAR = 8
RISK_WIDTH = len(" 100 at risk")  # kept free, so that a bar keeps its width as the points grow
KEYS = "Press r or Enter to roll, h to hold, ? for a hint and q to quit."


def seat_colour(seat: int) -> str:
    """Return the name of a seat's style in the terminal's theme."""
    return f"seat{seat}"


class PigOnTerminal(PigTranscript):
    """A transcript of Pig with colours, drawn dice and bars.

    A game that is only watched has a line for every roll under the dice. In an `interactive` one
    the dice appear as they are rolled, over a line for just the latest, so that the scores stay in
    sight.
    """

    def __init__(self, stream: Stream, interactive: bool) -> None:
        super().__init__(stream)
        self.terminal = stream.terminal
        self.live = stream.live
        self.interactive = interactive
        self.at_risk = 0  # the turn's points before the latest roll
        # These rolls' dice are still being redrawn. Each line comes with the state after it.
        self.rolls: list[tuple[TranscriptLine, Pig]] = []

    def show_line(self, line: TranscriptLine, state: Pig) -> None:
        """Show one line. Any line but a roll first leaves the dice so far on the screen."""
        if line.kind != "roll":
            self.settle_dice()
        self.draw(line._replace(text=self.stream.as_shown(line.text)), state)
        # A pig-out zeroes the turn score, but the line after it must still say what was lost.
        if state.turn_score or line.kind == "banked":
            self.at_risk = state.turn_score

    def draw(self, line: TranscriptLine, state: Pig) -> None:
        """Show one of the transcript's lines in the style of its kind."""
        colour = seat_colour(line.seat)
        match line.kind:
            case "welcome":
                self.welcome(line, state)
            case "score" | "total":
                self.show_score(line, state)
            case "roll":
                self.show_roll(line, state)
            case "pig-out":
                lost = f" ({self.at_risk} lost)" if self.at_risk else ""
                self.terminal.show(Text.assemble((line.text, "bad"), (lost, "aside")))
            case "rules":
                self.terminal.say(line.text, "bold")
            case "wipe":
                self.terminal.say(line.text, "bad")
            case "final":
                self.terminal.show("", Text(line.text, "bold"))
            case "winner":
                banner = Text.assemble(Text(line.text, "bold"), style=colour)
                self.terminal.show(Panel.fit(banner, border_style=colour))
            case _:
                self.terminal.show(Text.assemble(Text(line.text, "bold"), style=colour))

    def welcome(self, line: TranscriptLine, state: Pig) -> None:
        """Say who is playing and, in an interactive game, how to play."""
        self.terminal.say(line.text, seat_colour(line.seat))
        for index, seat in enumerate(state.start.seats):
            if not seat.is_person:
                level = strategy_for_people(seat.strategy, state.rules)
                introduction = f"{seat.name} is the computer, playing {level}."
                self.terminal.say(introduction, seat_colour(index))
        if self.interactive:
            if state.rules is CLASSIC:
                instructions = how_to_play(state.rules, state.start.goal)
            else:  # the game's first line has described the rules
                instructions = aim_of_game(state.start.goal)
            self.terminal.say(f"{instructions} {KEYS}", "aside")

    def show_score(self, line: TranscriptLine, state: Pig) -> None:
        """Show a score with its bar, and a blank line between one turn and the next."""
        if line.kind == "score" and line.seat == 0:
            self.stream.line("")
        self.terminal.show(self.score_with_bar(line, state))
        if line.kind == "total" and state.phase == "turn":
            self.stream.line("")

    def score_with_bar(self, line: TranscriptLine, state: Pig) -> Text:
        """Return a score's line beside its bar toward the goal, or above it if there is no room."""
        goal = state.start.goal
        room = self.terminal.width
        indent = self.bar_indent(line, state)
        if room - indent >= NARROWEST_BAR:
            gap = " " * max(1, indent - cell_len(line.text))
            room -= indent
        else:
            gap = "\n"
        colour = seat_colour(line.seat)
        width = max(1, min(BAR_WIDTH, room))
        bar = self.terminal.bar(width, state.scores[line.seat] / goal, style=colour)
        return Text.assemble((line.text, colour), gap, bar)

    def bar_indent(self, line: TranscriptLine, state: Pig) -> int:
        """Return the column at which a score's bar starts.

        It allows for the longest name and a score as long as the goal, so bars line up all game.
        """
        name_widths = [cell_len(self.stream.as_shown(seat.name)) for seat in state.start.seats]
        without_score = line.text.rstrip(digits)
        other_words = cell_len(without_score) - name_widths[line.seat]
        return max(name_widths) + other_words + len(f"{state.start.goal} ")

    def show_roll(self, line: TranscriptLine, state: Pig) -> None:
        """Add a roll to the turn's dice."""
        if not self.live.has_scene:  # the earlier rolls are on the screen for good
            self.rolls = []
        self.rolls.append((line, state))
        if self.interactive:
            self.live.show(self.turn_in_play)
        else:
            self.live.scene = self.watched_turn  # It is drawn at a pause, and when it is settled.

    def settle_dice(self) -> None:
        """Leave the turn's dice on the screen for good."""
        if self.live.has_scene:
            self.live.scene = self.dice if self.interactive else self.watched_turn
            self.live.settle()

    def dice(self) -> list[Text]:
        """Return the turn's dice side by side, with a pig-out in red."""
        dice = []
        for _, state in self.rolls:
            style = "bad" if state.pigged_out else seat_colour(state.player)
            last_throw = state.rolls[-state.rules.dice :]
            dice += [Die(face, style) for face in last_throw]
        return draw_dice(self.terminal, dice, SMALL, together=state.rules.dice)

    def watched_turn(self) -> list[Text]:
        """Return the turn's dice, above a line for every roll."""
        return self.dice() + [self.roll_line(line, state) for line, state in self.rolls]

    def turn_in_play(self) -> list[Text]:
        """Return the turn's dice, the latest roll's line, and what a person would hold with."""
        line, state = self.rolls[-1]
        scene = [*self.dice(), self.roll_line(line, state)]
        if state.seat.is_person and state.turn_score:
            total = state.scores[state.player] + state.turn_score
            scene.append(Text(f"If you hold, your score will be {total}.", "aside"))
        return scene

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
