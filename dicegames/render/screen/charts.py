"""Small charts made of characters."""

from collections.abc import Callable, Sequence

from dicegames.render.screen.streams import Stream

EIGHTHS_ACROSS = " ▏▎▍▌▋▊▉█"
EIGHTHS_UP = " ▁▂▃▄▅▆▇█"
CHART_ROWS = 5


def bar(stream: Stream, share: float, width: int) -> str:
    if not stream.can_show(EIGHTHS_ACROSS):
        return "#" * round(share * width)
    whole, eighths = divmod(round(8 * share * width), 8)
    return (EIGHTHS_ACROSS[-1] * whole + EIGHTHS_ACROSS[eighths]).rstrip()


def column_chart(
    stream: Stream, values: Sequence[float], top: float, label: Callable[[float], str], unit: str
) -> list[str]:
    """A column per value, rising from 0 to `top`, above the numbers of the first and last."""
    levels = EIGHTHS_UP if stream.can_show(EIGHTHS_UP) else " ...:::##"
    labels = {CHART_ROWS - 1: label(top), CHART_ROWS // 2: label(top / 2), 0: label(0)}
    margin = max(map(len, labels.values()))
    room = max(2, min(stream.width, 80) - margin - 3)
    last = len(values) - 1
    if len(values) > room:
        values = [values[round(column * last / (room - 1))] for column in range(room)]
    thickness = min(3, room // len(values))
    heights = [round(8 * CHART_ROWS * value / top) for value in values]
    lines = []
    for row in reversed(range(CHART_ROWS)):
        columns = "".join(levels[min(max(h - 8 * row, 0), 8)] * thickness for h in heights)
        lines.append(f"{labels.get(row, ''):>{margin}} |{columns}".rstrip())
    axis = "0" + f" {unit} {last}".rjust(thickness * len(values) - 1)
    return [*lines, " " * (margin + 2) + axis]
