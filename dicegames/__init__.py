"""Play, simulate and solve Pig and Dice Poker.

The names in `__all__` are the public library, and keep working in every release. Every module
below this one is internal.
"""

from typing import TYPE_CHECKING

__version__ = "1.0.0"

__all__ = [
    "Dice",
    "DiceGamesError",
    "PigEvent",
    "PigOdds",
    "PokerEvent",
    "PokerOdds",
    "Position",
    "RoundOdds",
    "Tournament",
    "expected_turns",
    "pig_odds",
    "pig_tournament",
    "play_pig",
    "play_poker",
    "poker_odds",
    "poker_round_odds",
    "turn_distribution",
    "win_chance",
]

if TYPE_CHECKING:
    from dicegames.library.games import (
        Dice,
        DiceGamesError,
        PigEvent,
        PokerEvent,
        Position,
        play_pig,
        play_poker,
    )
    from dicegames.library.odds import (
        PigOdds,
        PokerOdds,
        RoundOdds,
        Tournament,
        expected_turns,
        pig_odds,
        pig_tournament,
        poker_odds,
        poker_round_odds,
        turn_distribution,
        win_chance,
    )
else:

    def __getattr__(name: str) -> object:
        """Import on first use, so that the command starts fast and a game needs no NumPy."""
        if name not in __all__:
            raise AttributeError(f"module 'dicegames' has no attribute {name!r}")
        from importlib import import_module

        games = import_module("dicegames.library.games")
        return getattr(games, name, None) or getattr(import_module("dicegames.library.odds"), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
