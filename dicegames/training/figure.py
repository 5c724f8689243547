"""`stats --plot`: the level of each game, and whether that is changing."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from dicegames.render.figures import DARK_BLUE, PALE_BLUE
from dicegames.training.summary import (
    LEVEL_NAMES,
    GameSummary,
    loss_per_decision,
    reviewed,
    trend_of,
)
from dicegames.training.trainer import AnyTrainer


def draw_progress(
    panels: Sequence[tuple[AnyTrainer, Sequence[GameSummary]]], figure: Figure
) -> None:
    """Draw a panel for Pig, for poker, or for each."""
    figure.set_size_inches(9, 4.2 * len(panels))
    for row, (trainer, games) in enumerate(panels, 1):
        draw_levels(figure.add_subplot(len(panels), 1, row), trainer, reviewed(games))


def draw_levels(axes: Axes, trainer: AnyTrainer, games: Sequence[GameSummary]) -> None:
    """Draw a dot for each game's loss per decision, and a line for their average.

    The y axis is stretched so that each level is a band of the same height, with the best on top.
    """
    losses = [loss_per_decision([game]) for game in games]
    limits = [0, *(level.most_lost for level in trainer.levels())]
    # The lowest level has no limit, so its band ends a little past the worst game's loss, or past
    # twice the previous level's limit if that is more.
    limits.append(1.1 * max([2 * limits[-1], *losses]))
    edges = np.arange(len(limits))  # the y at which each limit is drawn

    numbers = range(1, len(games) + 1)
    heights = np.interp(losses, limits, edges)
    axes.plot(
        numbers,
        heights,
        "o",
        c=PALE_BLUE,
        mec=DARK_BLUE,
        mew=0.4,
        ms=4,
        clip_on=False,
        label="Each game",
    )
    if games:
        label, averages = average_line(games)
        heights = np.interp(averages, limits, edges)
        axes.plot(numbers, heights, c=DARK_BLUE, lw=2, drawstyle="steps-mid", label=label)

    axes.set(xlabel="Game", ylabel="Lost by an average choice", ylim=(edges[-1], 0))
    axes.set_title(f"{trainer.title}: your level, game by game", pad=12)
    axes.set_yticks(edges[:-1], [trainer.format_loss(limit) for limit in limits[:-1]])
    axes.grid(axis="y", color="0.8")
    names = axes.secondary_yaxis("right")
    names.set_yticks(edges[:-1] + 0.5, LEVEL_NAMES)
    names.tick_params(length=0)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.15), ncols=2)


def average_line(games: Sequence[GameSummary]) -> tuple[str, list[float]]:
    """Return a line's label, and its height at each game. It is flat unless a change is clear."""
    trend = trend_of(games)
    if trend is None or not trend.is_clear:
        return "Your average, with no clear change", [loss_per_decision(games)] * len(games)
    half = len(games) // 2
    averages = [trend.earlier] * half + [trend.later] * (len(games) - half)
    return "Your average in each half", averages
