"""Setting up a game from what a user gives: a command's name, strategies' names and numbers."""

from collections.abc import Sequence

from dicegames.analysis.strategy_names import HUMAN, OPTIMAL
from dicegames.engine import pig, poker
from dicegames.engine.errors import check_whole
from dicegames.engine.pays import STANDARD, Pays
from dicegames.engine.rules import CLASSIC, Rules
from dicegames.engine.text import is_label, quoted

MAX_NAME_LENGTH = 40
MAX_GAMES_WON = 10**9
DEFAULT_NAMES = tuple(f"Player {n}" for n in ("One", "Two", "Three", "Four", "Five", "Six"))
MAX_SEATS = len(DEFAULT_NAMES)
SEATS_OF_COMMAND = {  # the fewest and the most
    "pig-turn": (1, 1),
    "pig-solo": (1, 1),
    "pig-cvc": (2, MAX_SEATS),
    "pig-play": (2, MAX_SEATS),
}
DEFAULT_ROUNDS = 10  # of poker for a computer, which would never leave


def start_pig(
    command: str,
    seed: str | None,
    strategies: Sequence[str],
    *,
    rules: Rules = CLASSIC,
    goal: int | None = None,
    names: Sequence[str] = (),
    first: int | None = None,
    score: int | None = None,
    games_won: Sequence[int] = (),
) -> pig.Pig:
    """Check a command's settings, and return its game of Pig, about to start.

    With no seed the dice are supplied, and none of them is spent on a toss. Only `pig-turn`, which
    has one seat, is given a `score` to start from.
    """
    fewest, most = SEATS_OF_COMMAND[command]
    count = check_whole("the number of seats", len(strategies), fewest, most)
    goal = check_whole("goal", rules.goal if goal is None else goal, 1, pig.MAX_GOAL)
    if first is not None:
        first = check_whole("first", first, 0, count - 1)
    elif count == 1 or seed is None:
        first = 0
    scores = (0,) * count if score is None else (check_whole("score", score, 0, goal - 1),)
    if games_won and len(games_won) != count:
        raise ValueError(f"the games won must be {count} numbers, one for each seat")
    # Under equal turns it can pay to roll on past the goal, but only the optimal player knows when.
    seats = [
        pig.Seat(name, strategy, is_person=strategy == HUMAN, may_pass_goal=strategy == OPTIMAL)
        for name, strategy in zip(seat_names(names, count), strategies, strict=True)
    ]
    start = pig.Start(
        seats=tuple(seats),
        scores=scores,
        first=first,
        goal=goal,
        rules=rules,
        one_turn=command == "pig-turn",
        command=command,
        seed=seed,
        score_given=score is not None,
        games_won=tuple(check_whole("games won", games, 0, MAX_GAMES_WON) for games in games_won),
    )
    return pig.new_pig(start)


def seat_names(names: Sequence[str], seats: int) -> tuple[str, ...]:
    """Return the given names, checked, and then the default ones for the seats that are left."""
    if isinstance(names, str):
        raise ValueError(f"{quoted(names)} is one name, not a list of names")
    if len(names) > seats:
        raise ValueError(f"{quoted(names[seats])} has no seat: give at most {seats}, one per seat")
    everyone = (*names, *DEFAULT_NAMES[len(names) : seats])
    for name in everyone:
        if not (isinstance(name, str) and is_label(name) and len(name) <= MAX_NAME_LENGTH):
            raise ValueError(f"{quoted(name)} is not 1 to {MAX_NAME_LENGTH} printable characters")
        if everyone.count(name) > 1:
            raise ValueError(f"{quoted(name)} names two seats: names must all be different")
    return everyone


def start_poker(
    seed: str | None,
    strategy: str,
    bankroll: int = poker.DEFAULT_BANKROLL,
    rounds: int | None = None,
    pays: Pays = STANDARD,
) -> poker.Poker:
    """Check the settings, and return a game of Dice Poker that is about to start."""
    bankroll = check_whole("bankroll", bankroll, poker.STAKE, poker.MAX_BANKROLL)
    if rounds is not None:
        rounds = check_whole("rounds", rounds, 1, poker.MAX_ROUNDS)
    elif strategy != HUMAN:
        rounds = DEFAULT_ROUNDS
    start = poker.Start(
        bankroll=bankroll,
        max_rounds=rounds,
        pays=pays,
        command="poker",
        seed=seed,
        strategy=strategy,
        is_person=strategy == HUMAN,
    )
    return poker.new_poker(start)
