"""The scores of a game of Pig on a terminal, each with its bar toward the goal."""

from collections.abc import Mapping
from string import digits

from rich.cells import cell_len
from rich.text import Text

from dicegames.engine.pig import Pig
from dicegames.render.pig.lines import TranscriptLine, score_lines
from dicegames.render.screen.terminal import Terminal

BAR_WIDTH = 25
NARROWEST_BAR = 8
GAP = "  "  # This stands between a bar and the news beside it.


def seat_colour(seat: int) -> str:
    """Return the name of a seat's style in the terminal's theme."""
    return f"seat{seat}"


def scoreboard(terminal: Terminal, state: Pig, news: Mapping[int, str]) -> list[Text]:
    """Return every seat's score, with its `news`, such as "banked 22", beside it.

    The bars shrink to make room. If that isn't enough, the news goes above the scores.
    """
    lines = list(score_lines(state, terminal.stream.punctuation))
    longest_news = max((len(GAP + words) for words in news.values()), default=0)
    room = terminal.width - bar_indent(terminal, lines[0], state) - longest_news
    if room < NARROWEST_BAR:
        names = [seat.name for seat in state.start.seats]
        above = [terminal.text(f"{names[seat]} {words}.", "aside") for seat, words in news.items()]
        return above + [score_with_bar(terminal, line, state) for line in lines]
    rows = [score_with_bar(terminal, line, state, min(room, BAR_WIDTH)) for line in lines]
    for seat, words in news.items():
        rows[seat].append(GAP + words)
    return rows


def score_with_bar(
    terminal: Terminal, line: TranscriptLine, state: Pig, widest: int = BAR_WIDTH
) -> Text:
    """Return a score's line beside its bar toward the goal, or alone if there is no room."""
    colour = seat_colour(line.seat)
    score = terminal.text(line.text, colour)
    indent = bar_indent(terminal, line, state)
    width = min(widest, terminal.width - indent)
    if width < NARROWEST_BAR:
        return score
    gap = " " * max(1, indent - score.cell_len)
    bar = terminal.bar(width, state.scores[line.seat] / state.start.goal, style=colour)
    return Text.assemble(score, gap, bar)


def bar_indent(terminal: Terminal, line: TranscriptLine, state: Pig) -> int:
    """Return the column at which a score's bar starts.

    It allows for the longest name and a score as long as the goal, so bars line up all game.
    """
    as_shown = terminal.stream.as_shown
    name_widths = [cell_len(as_shown(seat.name)) for seat in state.start.seats]
    without_score = as_shown(line.text).rstrip(digits)
    other_words = cell_len(without_score) - name_widths[line.seat]
    return max(name_widths) + other_words + len(f"{state.start.goal} ")
