"""Figures of perfect Pig, and of a tournament."""

import re

import numpy as np
from matplotlib import patheffects
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Patch, Rectangle
from matplotlib.ticker import MaxNLocator, PercentFormatter

from dicegames.analysis.pig.solver import Duel
from dicegames.analysis.pig.tournament import Tournament
from dicegames.analysis.strategy_names import simple_strategy
from dicegames.engine.strategies import HoldAt
from dicegames.render.figures import INK, WASH, legible
from dicegames.render.pig.odds import first_holds
from dicegames.render.pig.tournament import starter_grid

MOST_LABELLED_CELLS = 14
LONGEST_LABEL = 32


def draw_policy(solution: Duel, sheet: Figure) -> None:
    sheet.set_size_inches(11.5, 5.6)
    sheet.suptitle(f"Best play at goal {solution.goal}, {solution.rules.name} rules: roll or hold")
    left, right = sheet.subplots(1, 2)
    draw_first_holds(left, solution)
    draw_cross_section(right, solution, opponent=solution.goal * 3 // 10)


def draw_first_holds(axes: Axes, solution: Duel) -> None:
    goal, holds = solution.goal, first_holds(solution).T
    short_of_goal = np.ma.masked_where(holds == goal - np.arange(goal), holds)
    race = Rectangle((-0.5, -0.5), goal, goal, fc="white", ec="0.6", hatch="//", zorder=0, lw=0)
    axes.add_patch(race)
    image = axes.imshow(short_of_goal, origin="lower", cmap="cividis", zorder=1)
    if short_of_goal.count():
        axes.figure.colorbar(image, label="First turn total to hold at", shrink=0.8)
        levels = [n - 0.5 for n in (10, 15, 20, 25, 30, 40) if n <= short_of_goal.max()]
        lines = axes.contour(short_of_goal, levels, colors="white", linewidths=0.8)
        for label in axes.clabel(lines, fmt=lambda level: f"{level + 0.5:.0f}", fontsize=10):
            label.set_path_effects([patheffects.withStroke(linewidth=2, foreground="black")])
    axes.legend([race], ["Roll until you win"], loc="upper right", frameon=True, framealpha=1)
    axes.set(xlabel="Your score", ylabel="Opponent's score", title="When to hold")


def draw_cross_section(axes: Axes, solution: Duel, opponent: int) -> None:
    goal = solution.goal
    regions = {"Roll": INK, "Hold": WASH, "Hold and win": "white"}
    region = np.full((goal, goal), 2)
    for score in range(goal):
        region[: goal - score, score] = ~solution.rolls(score)[: goal - score, opponent]
    colours = ListedColormap(list(regions.values()))
    axes.imshow(region, origin="lower", cmap=colours, vmin=0, vmax=2, interpolation="nearest")
    axes.legend([Patch(fc=colour, ec="black") for colour in regions.values()], list(regions))
    axes.set(xlabel="Your score", ylabel="Turn total", title=f"With the opponent on {opponent}")


def draw_tournament(tournament: Tournament, sheet: Figure) -> None:
    entrants = [simple_strategy(standing.strategy) for standing in tournament.ranking]
    targets = [entrant.target for entrant in entrants if isinstance(entrant, HoldAt)]
    if len(targets) == len(entrants):
        draw_targets(tournament, targets, sheet)
    else:
        draw_pairings(tournament, sheet)


def draw_targets(tournament: Tournament, targets: list[int], sheet: Figure) -> None:
    sheet.set_size_inches(8, 5)
    axes = sheet.subplots()
    chances = [(standing.win_chance, 0.5 - standing.shortfall) for standing in tournament.ranking]
    held_at, curves = np.sort(targets), np.array(chances)[np.argsort(targets)].T
    axes.plot(held_at, curves[0], "o-", c=INK, ms=3, label="Against the other entrants")
    axes.plot(held_at, curves[1], "k--", lw=1, label="Against optimal")
    best = f"Best here: hold at {targets[0]}"
    axes.plot(targets[0], chances[0][0], "*", c=INK, mfc="white", ms=14, label=best)
    title = f"Pig at goal {tournament.goal}: the chance to win by holding at N"
    axes.set(xlabel="N", ylabel="Chance to win, starting half the time", title=title)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.legend()


def short_labels(names: list[str]) -> list[str]:
    """A long path loses the parts that it shares with the others, and then its middle."""
    parts = {name: re.split(r"(?=[/:])", name) for name in names if len(name) > LONGEST_LABEL}
    shared = set.intersection(*map(set, parts.values())) if len(parts) > 1 else set()
    labels = ["".join(p for p in parts.get(name, [name]) if p not in shared) for name in names]
    labels = [label.lstrip("/") or name for label, name in zip(labels, names, strict=True)]
    cut = [re.sub(r"(?<=^.{16}).{4,}(?=.{16}$)", "...", label) for label in labels]
    return next(found for found in (cut, labels, names) if len(set(found)) == len(names))


def draw_pairings(tournament: Tournament, sheet: Figure) -> None:
    names = short_labels([standing.strategy for standing in tournament.ranking])
    names = list(map(legible, names))
    size = min(10, 700 / len(names))
    side = min(16, max(5.5, 2.5 + 0.55 * len(names)))
    sheet.set_size_inches(side + 2, side)
    axes = sheet.subplots()
    grid = np.array(starter_grid(tournament))
    image = axes.imshow(grid, cmap="cividis")
    sheet.colorbar(image, label="The starter's chance to win", format=PercentFormatter(1))
    axes.set_xticks(
        range(len(names)),
        names,
        rotation=30 if size == 10 else 90,
        ha="right",
        rotation_mode="anchor",
    )
    axes.set_yticks(range(len(names)), names)
    axes.tick_params(labelsize=size)
    title = f"Pig tournament at goal {tournament.goal}, best first"
    axes.set(xlabel="Follower", ylabel="Starter", title=title)
    if len(names) <= MOST_LABELLED_CELLS:
        for (row, column), chance in np.ndenumerate(grid):
            ink = "black" if chance > (grid.min() + grid.max()) / 2 else "white"
            axes.text(column, row, f"{chance:.1%}", ha="center", va="center", color=ink, size=9)
