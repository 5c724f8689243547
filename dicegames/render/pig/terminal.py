"""Pig on a terminal: a turn's dice side by side, a colour per seat and bars toward the goal."""

from string import digits

from rich.cells import cell_len
from rich.panel import Panel
from rich.text import Text

from dicegames.engine.game import HUMAN, has_person
from dicegames.engine.pig import Pig
from dicegames.engine.rules import CLASSIC
from dicegames.engine.strategies import LEVELS, real_name
from dicegames.render.pig.lines import Line, how_to_play
from dicegames.render.pig.views import PigTranscript
from dicegames.render.screen.dice_art import SMALL_DICE, turn_dice
from dicegames.render.screen.streams import Stream

BAR_WIDTH = 25
NARROWEST_BAR = 8
RISK_WIDTH = len(" 100 at risk")


class PigOnTerminal(PigTranscript):
    def __init__(self, stream: Stream) -> None:
        super().__init__(stream)
        self.terminal = stream.rich
        self.at_risk = 0
        self.last_roll: Pig | None = None  # while its turn's dice are being redrawn

    def tell(self, line: Line, state: Pig) -> None:
        colour = f"seat{line.seat}"
        line = line._replace(text=self.stream.as_shown(line.text))
        if line.kind != "roll":
            self.settle_dice()
        match line.kind:
            case "welcome":
                self.welcome(line, state)
            case "score" | "total":
                self.scored(line, state)
            case "roll":
                self.rolled(line, state)
            case "pig-out":
                lost = f" ({self.at_risk} lost)" if self.at_risk else ""
                self.terminal.show(Text.assemble((line.text, "bad"), (lost, "aside")))
            case "rules" | "wipe":
                self.terminal.say(line.text, "bad" if line.kind == "wipe" else "bold")
            case "final":
                self.terminal.show("", Text(line.text, "bold"))
            case "winner":
                banner = Text.assemble(Text(line.text, "bold"), style=colour)
                self.terminal.show(Panel.fit(banner, border_style=colour))
            case _:
                self.terminal.show(Text.assemble(Text(line.text, "bold"), style=colour))
        if state.turn_score or line.kind == "banked":
            self.at_risk = state.turn_score

    def scored(self, line: Line, state: Pig) -> None:
        """A score beside its bar, or above it when there is no room."""
        goal, colour = state.start.goal, f"seat{line.seat}"
        if line.kind == "score" and line.seat == 0:
            self.stream.line("")
        label = f" {goal}"
        # Measured with the longest name and the goal's digits, so that the bars line up all game.
        names = [cell_len(self.stream.as_shown(seat.name)) for seat in state.start.players]
        words = line.text.rstrip(digits)
        indent = cell_len(words) - names[line.seat] + max(names) + len(label)
        room = self.stream.width - len(label)
        beside = room - indent >= NARROWEST_BAR
        width = max(1, min(BAR_WIDTH, room - indent * beside))
        bar = self.terminal.bar(width, state.scores[line.seat] / goal, style=colour)
        gap = " " * max(1, indent - cell_len(line.text)) if beside else "\n"
        self.terminal.show(Text.assemble((line.text, colour), gap, bar, (label, "aside")))
        if line.kind == "total" and state.phase == "turn":
            self.stream.line("")

    def rolled(self, line: Line, state: Pig) -> None:
        thrown, width = state.rolls[-state.rules.dice :], self.stream.width
        if has_person(state) or state.start.one_turn:
            self.stream.live.show(lambda: [*self.dice(state), *self.status(line, state)])
            self.last_roll = state
            return
        # A computers' game arrives all at once, so it keeps to a line for each roll.
        die = (
            "".join(f"{SMALL_DICE[face]} " for face in thrown)
            if self.stream.can_show(SMALL_DICE)
            else ""
        )
        stakes = self.stakes(state, width - len(f"{die}{line.text}  "))
        style = dice_styles(state)[-1]
        self.terminal.show(Text.assemble((die, style), line.text, "  " * bool(stakes), stakes))

    def dice(self, state: Pig) -> list[Text]:
        return turn_dice(self.terminal, state.rolls, dice_styles(state))

    def status(self, line: Line, state: Pig) -> list[Text]:
        score, opponent, turn_score, _ = state.position
        outlook = f", hold for {score + turn_score} vs {opponent}" * (state.seat.strategy == HUMAN)
        room = self.stream.width - len(f"{line.text}  ")
        outlook *= room >= RISK_WIDTH + len(outlook)
        stakes = self.stakes(state, room - len(outlook))
        return [Text.assemble(line.text, "  ", stakes, (outlook, "aside"))] * bool(turn_score)

    def settle_dice(self) -> None:
        if state := self.last_roll:
            self.stream.live.show(lambda: self.dice(state))
            self.stream.live.settle()
        self.last_roll = None

    def stakes(self, state: Pig, room: int) -> Text:
        score, _, turn_score, goal = state.position
        risk = Text(f"{turn_score} at risk", "risk")
        if not turn_score or len(risk) > room:
            return Text()
        if (width := min(BAR_WIDTH, room - RISK_WIDTH)) < NARROWEST_BAR:
            return risk
        bar = self.terminal.bar(width, score / goal, turn_score / goal, f"seat{state.player}")
        return Text.assemble(bar, " ", risk)

    def welcome(self, line: Line, state: Pig) -> None:
        self.terminal.say(line.text, f"seat{line.seat}")
        for seat, (name, strategy) in enumerate(state.start.players):
            if strategy != HUMAN:
                level = "".join(
                    f" ({level})" for level in LEVELS if real_name(level, state.rules) == strategy
                )
                self.terminal.say(
                    f"{name} is the computer, playing {strategy}{level}.", f"seat{seat}"
                )
        told = how_to_play(state.rules, state.start.goal)
        if state.rules is not CLASSIC:  # they have opened the game
            told = told.removesuffix(f" {state.rules.told}")
        self.terminal.say(f"{told} Keys: r or Enter, h, ? and q.", "aside")


def dice_styles(state: Pig) -> list[str]:
    lost = state.rules.dice * state.pigged_out
    return [f"seat{state.player}"] * (len(state.rolls) - lost) + ["bad"] * lost
