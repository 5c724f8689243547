"""What `stats` and `practice` keep of each saved game, and what many games show together."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from math import fsum, sqrt
from statistics import fmean, variance
from typing import NamedTuple

LEVEL_NAMES = ("master", "expert", "solid", "learner", "beginner")  # best first
MIN_DECISIONS = 100  # to name a level
MIN_GAMES = 10  # to see a trend
CLEAR_CHANGE = 2  # standard errors; a smaller change may well be chance


class Puzzle(NamedTuple):
    """A choice that a player may be asked to make. Practice's history stores these fields."""

    game: str
    where: tuple[int, ...]  # Pig's score, opponent, turn score and goal, or dice and rerolls left
    best: str  # the kind of move that is right: roll, hold, reroll or stand
    variant: str = ""  # any unusual rules or pays, as the command line gives them


class Mistake(NamedTuple):
    """A choice in a saved game that was worse than the best one."""

    puzzle: Puzzle
    cost: float  # of the chance to win in Pig, and in dollars in poker
    habit: str  # the words after "you", as in "hold too early when well ahead"


class GameSummary(NamedTuple):
    """One saved game, from one seat's side."""

    description: str
    setting: str  # its rules and goal, or its pays, in words
    seat: int = 0
    # These four stay empty if the game can't be reviewed, which means compared with perfect play.
    decisions: int = 0
    own_errors: float = 0  # the cost of all the mistakes
    luck: float = 0  # what the dice added, in the same unit
    mistakes: Sequence[Mistake] = ()
    # These are Pig's.
    opponent: str = ""  # as a save names it, such as "hold-at-20"
    opponent_for_people: str = ""  # as a player would name it, such as "medium"
    won: bool | None = None  # None unless it is a finished game of two or more seats
    own_faces: Sequence[int] = ()  # how often each face came up
    other_faces: Sequence[int] = ()
    # These are poker's.
    rounds: int = 0
    net: int = 0  # dollars won, or below 0 if lost


class Level(NamedTuple):
    """A level of skill, and the most that a player may lose to have it."""

    name: str
    most_lost: float  # per decision
    meaning: str  # that limit, in everyday words


class Trend(NamedTuple):
    """The loss per decision in the earlier half of the games, and in the later half."""

    earlier: float
    later: float
    is_clear: bool  # too big a change to be chance


def reviewed(games: Iterable[GameSummary]) -> list[GameSummary]:
    """Return the games in which the player made choices that could be reviewed."""
    return [game for game in games if game.decisions]


def loss_per_decision(games: Sequence[GameSummary]) -> float:
    """Return what an average choice in these games lost against the best one."""
    decisions = sum(game.decisions for game in games)
    return fsum(game.own_errors for game in games) / decisions if decisions else 0.0


def level_of(loss: float, levels: Sequence[Level]) -> str:
    """Return the name of the best level whose limit this loss per decision is within."""
    for level in levels:
        if loss <= level.most_lost:
            return level.name
    return LEVEL_NAMES[-1]


def trend_of(games: Sequence[GameSummary]) -> Trend | None:
    """Compare the earlier half of the games with the later, or return None if they are too few."""
    games = reviewed(games)
    if len(games) < MIN_GAMES:
        return None
    half = len(games) // 2
    earlier, later = games[:half], games[half:]
    before = loss_per_decision(earlier)
    after = loss_per_decision(later)
    standard_error = sqrt(variance_of_loss(earlier) + variance_of_loss(later))
    return Trend(before, after, is_clear=abs(after - before) > CLEAR_CHANGE * standard_error)


def variance_of_loss(games: Sequence[GameSummary]) -> float:
    """Return how much `loss_per_decision` would vary between samples of this many games.

    It is a ratio of two sums, so its variance is var(errors - ratio * decisions) divided by
    (games * mean(decisions) ** 2).
    """
    ratio = loss_per_decision(games)
    residuals = [game.own_errors - ratio * game.decisions for game in games]
    return variance(residuals) / len(games) / fmean(game.decisions for game in games) ** 2


def in_usual_setting(games: Sequence[GameSummary]) -> list[GameSummary]:
    """Return the reviewed games under the rules or pays most played. A tie goes to the latest."""
    games = reviewed(games)
    if not games:
        return []
    times_played = Counter(game.setting for game in reversed(games))
    usual = max(times_played, key=lambda setting: times_played[setting])  # the first of equals
    return [game for game in games if game.setting == usual]


def total_cost(mistakes: Iterable[Mistake]) -> float:
    return fsum(mistake.cost for mistake in mistakes)


def grouped_mistakes(
    games: Iterable[GameSummary], key: Callable[[Mistake], Hashable]
) -> list[list[Mistake]]:
    """Return the games' mistakes in groups that have the same key, costliest group first."""
    groups = defaultdict(list)
    for game in games:
        for mistake in game.mistakes:
            groups[key(mistake)].append(mistake)
    return sorted(groups.values(), key=total_cost, reverse=True)
