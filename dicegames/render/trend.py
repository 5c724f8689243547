"""The figure of a career: the loss per decision, game by game, against the levels."""

from collections.abc import Mapping, Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from dicegames.analysis.career import LEVEL_NAMES, MIN_GAMES, Outing, error_rate
from dicegames.render.career import Wording
from dicegames.render.figures import INK, WASH

Career = tuple[Sequence[Outing], Wording, Mapping[str, float]]


def draw_trends(careers: Sequence[Career], sheet: Figure) -> None:
    sheet.set_size_inches(9, 4.2 * len(careers))
    for axes, career in zip(
        sheet.subplots(len(careers), squeeze=False)[:, 0], careers, strict=True
    ):
        draw_trend(axes, *career)


def draw_trend(
    axes: Axes, outings: Sequence[Outing], wording: Wording, anchors: Mapping[str, float]
) -> None:
    judged = [outing for outing in outings if outing.decisions]
    games, span = range(1, len(judged) + 1), max(MIN_GAMES, len(judged) // 20)
    each = [wording.scale * error_rate([outing]) for outing in judged]
    recent = [wording.scale * error_rate(judged[max(0, game - span) : game]) for game in games]
    axes.plot(games, each, "o", c=WASH, mec=INK, mew=0.4, ms=4, label="Each game")
    axes.plot(games, recent, c=INK, lw=2, label=f"The last {span} games")
    for level, (name, most), dashes in zip(
        LEVEL_NAMES, anchors.items(), (":", "-.", "--", "-"), strict=False
    ):
        axes.axhline(
            wording.scale * most, c="0.35", lw=0.8, ls=dashes, label=f"{level.title()}: {name}"
        )
    axes.set_yscale("symlog", linthresh=wording.scale * min(anchors.values()), linscale=0.4)
    axes.set(xlabel="Game", ylabel=f"{wording.unit} lost per decision", ylim=(0, None))
    axes.set_title(f"{wording.title}: your mistakes over time (lower is better)")
    axes.yaxis.set_major_formatter("{x:g}")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1))
