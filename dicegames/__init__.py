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
    from dicegames.analysis.pig.solver import PigOdds
    from dicegames.analysis.pig.tournament import Tournament
    from dicegames.analysis.poker.solver import PokerOdds, RoundOdds
    from dicegames.engine.errors import DiceGamesError
    from dicegames.engine.hands import Dice
    from dicegames.engine.pig import PigEvent
    from dicegames.engine.poker import PokerEvent
    from dicegames.engine.position import Position
    from dicegames.library.games import play_pig, play_poker
    from dicegames.library.odds import (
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

        homes = "engine.errors engine.hands engine.pig engine.poker library.games library.odds"
        modules = (import_module(f"dicegames.{home}") for home in homes.split())
        return next(getattr(module, name) for module in modules if hasattr(module, name))

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
