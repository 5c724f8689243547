"""Pig on a terminal: a turn's dice side by side, a colour per seat and bars toward the goal."""

from string import digits

from rich.cells import cell_len
from rich.panel import Panel
from rich.text import Text

from dicegames.engine.pig import Pig
from dicegames.engine.rules import CLASSIC
from dicegames.render.pig.lines import TranscriptLine, how_to_play, strategy_for_people
from dicegames.render.pig.views import PigTranscript
from dicegames.render.screen.dice_art import SMALL, Die, draw_dice
from dicegames.render.screen.streams import Stream

BAR_WIDTH = 25
NARROWEST_BAR = 8
RISK_WIDTH = len(" 100 at risk")
KEYS = "Press r or Enter to roll, h to hold, ? for a hint and q to quit."


class PigOnTerminal(PigTranscript):
    """A watched game has a line for every roll under the dice.

    In an `interactive` one the dice appear as they are rolled, over a line for just the latest, so
    that the scores stay in sight.
    """

    def __init__(self, stream: Stream, interactive: bool) -> None:
        super().__init__(stream)
        self.terminal = stream.rich
        self.live = stream.live
        self.interactive = interactive
        self.at_risk = 0  # the turn's points before the latest roll
        self.rolls: list[
            tuple[TranscriptLine, Pig]
        ] = []  # of the scene, each with the state after it

    def tell(self, line: TranscriptLine, state: Pig) -> None:
        if line.kind != "roll":
            self.settle_dice()
        self.draw(line._replace(text=self.stream.as_shown(line.text)), state)
        if state.turn_score or line.kind == "banked":
            self.at_risk = state.turn_score

    def draw(self, line: TranscriptLine, state: Pig) -> None:
        """Show one of the transcript's lines in the style of its kind."""
        colour = f"seat{line.seat}"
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
        self.terminal.say(line.text, f"seat{line.seat}")
        for number, seat in enumerate(state.start.seats):
            if not seat.is_person:
                level = strategy_for_people(seat.strategy, state.rules)
                self.terminal.say(f"{seat.name} is the computer, playing {level}.", f"seat{number}")
        if self.interactive:
            instructions = how_to_play(state.rules, state.start.goal)
            if state.rules is not CLASSIC:  # the game's first line has told them
                instructions = instructions.removesuffix(f" {state.rules.description}")
            self.terminal.say(f"{instructions} {KEYS}", "aside")

    def show_score(self, line: TranscriptLine, state: Pig) -> None:
        """Show a score beside its bar, or above it when there is no room."""
        goal, colour = state.start.goal, f"seat{line.seat}"
        if line.kind == "score" and line.seat == 0:
            self.stream.line("")
        label = f" {goal}"
        # Measured with the longest name and the goal's digits, so that the bars line up all game.
        names = [cell_len(self.stream.as_shown(seat.name)) for seat in state.start.seats]
        indent = cell_len(line.text.rstrip(digits)) - names[line.seat] + max(names) + len(label)
        room = self.terminal.width - len(label)
        if room - indent >= NARROWEST_BAR:
            gap, room = " " * max(1, indent - cell_len(line.text)), room - indent
        else:
            gap = "\n"
        width = max(1, min(BAR_WIDTH, room))
        bar = self.terminal.bar(width, state.scores[line.seat] / goal, style=colour)
        self.terminal.show(Text.assemble((line.text, colour), gap, bar, (label, "aside")))
        if line.kind == "total" and state.phase == "turn":
            self.stream.line("")

    def show_roll(self, line: TranscriptLine, state: Pig) -> None:
        if not self.live.has_scene:  # the earlier rolls are on the screen for good
            self.rolls = []
        self.rolls.append((line, state))
        if self.interactive:
            self.live.show(self.turn_in_play)
        else:
            self.live.scene = self.watched_turn  # drawn once, when it is settled

    def settle_dice(self) -> None:
        if self.live.has_scene:
            self.live.scene = self.dice if self.interactive else self.watched_turn
            self.live.settle()

    def dice(self) -> list[Text]:
        dice = []
        for _, state in self.rolls:
            style = "bad" if state.pigged_out else f"seat{state.player}"
            dice += [Die(face, style) for face in state.rolls[-state.rules.dice :]]
        return draw_dice(self.terminal, dice, SMALL, together=state.rules.dice)

    def watched_turn(self) -> list[Text]:
        return self.dice() + [self.roll_line(line, state) for line, state in self.rolls]

    def turn_in_play(self) -> list[Text]:
        line, state = self.rolls[-1]
        scene = [*self.dice(), self.roll_line(line, state)]
        if state.seat.is_person and state.turn_score:
            total = state.scores[state.player] + state.turn_score
            scene.append(Text(f"If you hold, your score will be {total}.", "aside"))
        return scene

    def roll_line(self, line: TranscriptLine, state: Pig) -> Text:
        """The assignment's line, and then as much about the points at risk as there is room for."""
        score, turn_score, goal = state.position.score, state.turn_score, state.start.goal
        text = Text(line.text)
        risk = Text(f"{turn_score} at risk", "risk")
        room = self.terminal.width - len(f"{line.text}  ")
        if not turn_score or len(risk) > room:
            return text
        width = min(BAR_WIDTH, room - RISK_WIDTH)
        if width < NARROWEST_BAR:
            return Text.assemble(text, "  ", risk)
        bar = self.terminal.bar(width, score / goal, turn_score / goal, f"seat{state.player}")
        return Text.assemble(text, "  ", bar, " ", risk)
