"""Small charts made of characters."""

from collections.abc import Callable, Sequence

from dicegames.render.screen.streams import Stream

# In each of these, the character at index n fills n eighths of its cell.
EIGHTHS_ACROSS = " ▏▎▍▌▋▊▉█"
EIGHTHS_UP = " ▁▂▃▄▅▆▇█"
ASCII_EIGHTHS_UP = " ...:::##"

CHART_ROWS = 5
MAX_CHART_WIDTH = 80
MAX_COLUMN_WIDTH = 3
Y_AXIS = " |"


def bar(stream: Stream, share: float, width: int) -> str:
    """Return a bar that fills this share, from 0 to 1, of `width` characters."""
    if not stream.can_show(EIGHTHS_ACROSS):
        return "#" * round(share * width)
    whole, eighths = divmod(round(8 * share * width), 8)
    return (EIGHTHS_ACROSS[-1] * whole + EIGHTHS_ACROSS[eighths]).rstrip()


def column_chart(
    stream: Stream, values: Sequence[float], top: float, label: Callable[[float], str], unit: str
) -> list[str]:
    """Return the lines of a chart with a column for each value, or for as many as fit.

    The y axis runs from 0 to `top`, and `label` writes its numbers. The x axis numbers the values
    from 0, and `unit` says what it counts, such as "turn".
    """
    shapes = EIGHTHS_UP if stream.can_show(EIGHTHS_UP) else ASCII_EIGHTHS_UP
    row_labels = {CHART_ROWS - 1: label(top), CHART_ROWS // 2: label(top / 2), 0: label(0)}
    label_width = max(map(len, row_labels.values()))
    margin = label_width + len(Y_AXIS)
    room = min(stream.width, MAX_CHART_WIDTH) - margin - 1  # the window's last column stays empty
    room = max(room, 2)  # for the first value and the last

    shown = evenly_picked(values, room)
    column_width = min(MAX_COLUMN_WIDTH, room // len(shown))
    heights = [round(8 * CHART_ROWS * value / top) for value in shown]  # in eighths of a row
    lines = []
    for row in reversed(range(CHART_ROWS)):
        columns = "".join(shapes[eighths_in_row(height, row)] * column_width for height in heights)
        row_label = row_labels.get(row, "").rjust(label_width)
        lines.append(f"{row_label}{Y_AXIS}{columns}".rstrip())

    last_label = f" {unit} {len(values) - 1}"
    x_axis = "0" + last_label.rjust(column_width * len(shown) - 1)
    return [*lines, " " * margin + x_axis]


def evenly_picked(values: Sequence[float], most: int) -> Sequence[float]:
    """Return at most this many of the values, evenly spread from the first to the last."""
    if len(values) <= most:
        return values
    last = len(values) - 1
    return [values[round(step * last / (most - 1))] for step in range(most)]


def eighths_in_row(height: int, row: int) -> int:
    """Return how many eighths of a row a column fills, if it is `height` eighths tall in all."""
    above_lower_rows = height - 8 * row
    return min(max(above_lower_rows, 0), 8)
