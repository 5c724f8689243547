"""Figures of perfect Pig, and of a tournament."""

import re

import numpy as np
from matplotlib import patheffects
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Patch, Rectangle
from matplotlib.ticker import MaxNLocator, PercentFormatter

from dicegames.analysis.arrays import Array
from dicegames.analysis.pig.solver import Duel
from dicegames.analysis.pig.tournament import Tournament
from dicegames.analysis.strategy_names import simple_strategy
from dicegames.engine.strategies import HoldAt
from dicegames.render.figures import DARK_BLUE, PALE_BLUE, legible
from dicegames.render.pig.odds import first_holds
from dicegames.render.pig.tournament import starter_grid
from dicegames.render.words import chance_text

CONTOUR_TURN_SCORES = (10, 15, 20, 25, 30, 40)
MOST_WITH_NUMBERS = 14  # with more entrants, a cell of the grid is too small for its number
LONGEST_LABEL = 32  # characters; a longer name is shortened
KEPT_AT_EACH_END = 16  # characters of a label that loses its middle
LABEL_SIZE = 10  # points
ROOM_FOR_LABELS = 700  # points along one side of the grid


def draw_policy(solution: Duel, figure: Figure) -> None:
    """Draw perfect play in two panels: at all scores, and in full against one opponent's score."""
    figure.set_size_inches(11.5, 5.6)
    figure.suptitle(f"Best play at goal {solution.goal}, {solution.rules.name} rules: roll or hold")
    left, right = figure.subplots(1, 2)
    draw_first_holds(left, solution)
    draw_cross_section(right, solution, opponent=solution.goal * 3 // 10)  # 30 in a usual game


def draw_first_holds(axes: Axes, solution: Duel) -> None:
    """Draw a map of the first turn score to hold at, by the player's score and the opponent's."""
    goal = solution.goal
    holds = first_holds(solution).T  # by opponent, then score
    points_to_win = goal - np.arange(goal)
    # Where perfect play holds only to win, the map has a hole, and the hatching shows through.
    short_of_goal = np.ma.masked_where(holds == points_to_win, holds)
    hatching = Rectangle((-0.5, -0.5), goal, goal, fc="white", ec="0.6", hatch="//", zorder=0, lw=0)
    axes.add_patch(hatching)
    image = axes.imshow(short_of_goal, origin="lower", cmap="cividis", zorder=1)
    if short_of_goal.count():
        axes.figure.colorbar(image, label="First turn total to hold at", shrink=0.8)
        draw_contours(axes, short_of_goal)
    axes.legend([hatching], ["Roll until you win"], loc="upper right", frameon=True, framealpha=1)
    axes.set(xlabel="Your score", ylabel="Opponent's score", title="When to hold")


def draw_contours(axes: Axes, holds: Array) -> None:
    """Draw labelled lines where a map of turn scores reaches some round numbers."""
    # The line for 20 is drawn at 19.5, so that it runs between the cells of 19 and of 20.
    levels = [points - 0.5 for points in CONTOUR_TURN_SCORES if points <= holds.max()]
    lines = axes.contour(holds, levels, colors="white", linewidths=0.8)
    for label in axes.clabel(lines, fmt=lambda level: f"{level + 0.5:.0f}", fontsize=10):
        label.set_path_effects([patheffects.withStroke(linewidth=2, foreground="black")])


def draw_cross_section(axes: Axes, solution: Duel, opponent: int) -> None:
    """Draw the best move at every score and turn score, against one score of the opponent's."""
    goal = solution.goal
    colours = {"Roll": DARK_BLUE, "Hold": PALE_BLUE, "Hold and win": "white"}
    roll, hold, win = range(len(colours))  # each move is drawn as the index of its colour
    moves = np.full((goal, goal), win)  # by turn score, then score
    for score in range(goal):
        rolls = solution.rolls(score)[: goal - score, opponent]
        moves[: goal - score, score] = np.where(rolls, roll, hold)
    colour_map = ListedColormap(list(colours.values()))
    axes.imshow(
        moves, origin="lower", cmap=colour_map, vmin=roll, vmax=win, interpolation="nearest"
    )
    axes.legend([Patch(fc=colour, ec="black") for colour in colours.values()], list(colours))
    axes.set(xlabel="Your score", ylabel="Turn total", title=f"With the opponent on {opponent}")


def draw_tournament(tournament: Tournament, figure: Figure) -> None:
    """Draw curves if every entrant is a hold-at-N, and otherwise a grid of the pairings."""
    entrants = [simple_strategy(standing.strategy) for standing in tournament.ranking]
    targets = [entrant.target for entrant in entrants if isinstance(entrant, HoldAt)]
    if len(targets) == len(entrants):
        draw_targets(tournament, targets, figure)
    else:
        draw_pairings(tournament, figure)


def draw_targets(tournament: Tournament, targets: list[int], figure: Figure) -> None:
    """Draw the chance to win against N. `targets` has each entrant's N, in ranked order."""
    figure.set_size_inches(8, 5)
    axes = figure.subplots()
    standings = [tournament.ranking[index] for index in np.argsort(targets)]  # lowest N first
    in_order = sorted(targets)
    against_others = [standing.win_chance for standing in standings]
    against_optimal = [0.5 - standing.shortfall for standing in standings]
    axes.plot(in_order, against_others, "o-", c=DARK_BLUE, ms=3, label="Against the other entrants")
    axes.plot(in_order, against_optimal, "k--", lw=1, label="Against optimal")
    best = targets[0]
    label = f"Best here: hold at {best}"
    axes.plot(
        best, tournament.ranking[0].win_chance, "*", c=DARK_BLUE, mfc="white", ms=14, label=label
    )
    title = f"Pig at goal {tournament.goal}: the chance to win by holding at N"
    axes.set(xlabel="N", ylabel="Chance to win, starting half the time", title=title)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.legend()


def short_labels(names: list[str]) -> list[str]:
    """Shorten the long names, which are paths, as far as still tells all the names apart."""
    labels = without_shared_parts(names)
    shortest = [without_middle(label) for label in labels]
    for candidates in (shortest, labels):
        if len(set(candidates)) == len(names):
            return candidates
    return names


def without_shared_parts(names: list[str]) -> list[str]:
    """Return the names, with each long one losing the parts that all the long ones have."""
    long_names = [name for name in names if len(name) > LONGEST_LABEL]
    # A part starts at each slash or colon: "a/b.py:f" has "a", "/b.py" and ":f".
    parts_of = {name: re.split(r"(?=[/:])", name) for name in long_names}
    shared: set[str] = set()
    if len(parts_of) > 1:
        shared = set.intersection(*map(set, parts_of.values()))
    labels = []
    for name in names:
        own_parts = [part for part in parts_of.get(name, [name]) if part not in shared]
        labels.append("".join(own_parts).lstrip("/") or name)
    return labels


def without_middle(label: str) -> str:
    """Return the label with "..." for its middle, if that makes it shorter."""
    shortened = f"{label[:KEPT_AT_EACH_END]}...{label[-KEPT_AT_EACH_END:]}"
    return shortened if len(shortened) < len(label) else label


def draw_pairings(tournament: Tournament, figure: Figure) -> None:
    """Draw a shaded grid of each starter's chance against each follower."""
    labels = short_labels([standing.strategy for standing in tournament.ranking])
    inches = 2.5 + 0.55 * len(labels)  # for the margins, and for each entrant
    inches = min(max(inches, 5.5), 16)
    figure.set_size_inches(inches + 2, inches)  # wider, for the colour bar
    axes = figure.subplots()
    grid = np.array(starter_grid(tournament))
    image = axes.imshow(grid, cmap="cividis")
    figure.colorbar(image, label="The starter's chance to win", format=PercentFormatter(1))
    label_entrants(axes, [legible(label) for label in labels])
    title = f"Pig tournament at goal {tournament.goal}, best first"
    axes.set(xlabel="Follower", ylabel="Starter", title=title)
    if len(labels) <= MOST_WITH_NUMBERS:
        write_chances(axes, grid)


def label_entrants(axes: Axes, labels: list[str]) -> None:
    """Name the entrants along both axes, in smaller type when there are very many."""
    size = min(LABEL_SIZE, ROOM_FOR_LABELS / len(labels))
    rotation = 30 if size == LABEL_SIZE else 90
    ticks = range(len(labels))
    axes.set_xticks(ticks, labels, rotation=rotation, ha="right", rotation_mode="anchor")
    axes.set_yticks(ticks, labels)
    axes.tick_params(labelsize=size)


def write_chances(axes: Axes, grid: Array) -> None:
    """Write each chance in its cell: in black on the light cells, and in white on the dark."""
    middle = (grid.min() + grid.max()) / 2
    for (row, column), chance in np.ndenumerate(grid):
        colour = "black" if chance > middle else "white"
        axes.text(
            column,
            row,
            chance_text(chance, places=1),
            ha="center",
            va="center",
            color=colour,
            size=9,
        )
