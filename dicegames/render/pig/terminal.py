"""Pig on a terminal: the same lines, with dice, a colour per seat and bars toward the goal."""

from string import digits

from rich.cells import cell_len
from rich.panel import Panel
from rich.text import Text

from dicegames.engine.game import HUMAN, has_person
from dicegames.engine.pig import PIG_OUT, Pig
from dicegames.render.pig.lines import Line
from dicegames.render.pig.views import PigTranscript
from dicegames.render.screen.dice_art import DIE_WIDTH, SMALL_DICE, draw_die
from dicegames.render.screen.streams import Stream

BAR_WIDTH = 25
NARROWEST_BAR = 8
RISK_WIDTH = len(" 100 at risk")


class PigOnTerminal(PigTranscript):
    def __init__(self, stream: Stream) -> None:
        super().__init__(stream)
        self.terminal = stream.rich
        self.at_risk = 0

    def tell(self, line: Line, state: Pig) -> None:
        colour = f"seat{line.seat}"
        line = line._replace(text=self.stream.as_shown(line.text))
        match line.kind:
            case "welcome":
                self.terminal.show(Text(line.text, colour), Text(rules(state), "aside"))
            case "score" | "total":
                self.scored(line, state)
            case "roll":
                self.rolled(line, state)
            case "pig-out":
                lost = f" ({self.at_risk} lost)" if self.at_risk else ""
                self.terminal.show(Text.assemble((line.text, "bad"), (lost, "aside")))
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
        face, width = state.rolls[-1], self.stream.width
        style = "bad" if face == PIG_OUT else f"seat{line.seat}"
        # A computers' game arrives all at once, and big dice would push it off the screen.
        followed = has_person(state) or state.start.one_turn
        if followed and width >= DIE_WIDTH + len(line.text):
            room = width - DIE_WIDTH
            beside = [Text(line.text), self.stakes(state, room), outlook(state, room)]
            draw_die(self.terminal, face, style, beside)
            return
        die = f"{SMALL_DICE[face]} " if self.stream.can_show(SMALL_DICE) else ""
        stakes = self.stakes(state, width - len(f"{die}{line.text}  "))
        self.terminal.show(Text.assemble((die, style), line.text, "  " * bool(stakes), stakes))

    def stakes(self, state: Pig, room: int) -> Text:
        score, _, turn_score, goal = state.position
        risk = Text(f"{turn_score} at risk", "risk")
        if not turn_score or len(risk) > room:
            return Text()
        if (width := min(BAR_WIDTH, room - RISK_WIDTH)) < NARROWEST_BAR:
            return risk
        bar = self.terminal.bar(width, score / goal, turn_score / goal, f"seat{state.player}")
        return Text.assemble(bar, " ", risk)


def outlook(state: Pig, room: int) -> Text:
    """The scores again, since a long turn scrolls them away."""
    score, opponent, turn_score, _ = state.position
    words = f"hold for {score + turn_score} vs {opponent}"
    wanted = turn_score and state.seat.strategy == HUMAN and len(words) <= room
    return Text(words if wanted else "", "aside")


def rules(state: Pig) -> str:
    return (
        f"First to {state.start.goal} wins. Hold to bank your turn's points; a 1 loses them. "
        "Enter rolls, ? hints and q quits."
    )
