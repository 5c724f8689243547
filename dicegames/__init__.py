"""Play, simulate and solve Pig and Dice Poker.

The names in `__all__` are the public library, and keep working in every release. Every module
below this one is internal.
"""

from typing import TYPE_CHECKING

__version__ = "1.2.0"

# The module that each public name comes from.
_HOMES = {
    "Dice": "engine.hands",
    "DiceGamesError": "engine.errors",
    "PigEvent": "library.pig_events",
    "PigOdds": "analysis.pig.solver",
    "PokerEvent": "library.poker_events",
    "PokerOdds": "analysis.poker.solver",
    "Position": "engine.position",
    "RoundOdds": "analysis.poker.solver",
    "Tournament": "analysis.pig.tournament",
    "expected_turns": "library.odds",
    "pig_odds": "library.odds",
    "pig_tournament": "library.odds",
    "play_pig": "library.games",
    "play_poker": "library.games",
    "poker_odds": "library.odds",
    "poker_round_odds": "library.odds",
    "turn_distribution": "library.odds",
    "win_chance": "library.odds",
}

if TYPE_CHECKING:  # A type checker can't read the table. `as` tells it that a name is public.
    from dicegames.analysis.pig.solver import PigOdds as PigOdds
    from dicegames.analysis.pig.tournament import Tournament as Tournament
    from dicegames.analysis.poker.solver import PokerOdds as PokerOdds
    from dicegames.analysis.poker.solver import RoundOdds as RoundOdds
    from dicegames.engine.errors import DiceGamesError as DiceGamesError
    from dicegames.engine.hands import Dice as Dice
    from dicegames.engine.position import Position as Position
    from dicegames.library.games import play_pig as play_pig
    from dicegames.library.games import play_poker as play_poker
    from dicegames.library.odds import expected_turns as expected_turns
    from dicegames.library.odds import pig_odds as pig_odds
    from dicegames.library.odds import pig_tournament as pig_tournament
    from dicegames.library.odds import poker_odds as poker_odds
    from dicegames.library.odds import poker_round_odds as poker_round_odds
    from dicegames.library.odds import turn_distribution as turn_distribution
    from dicegames.library.odds import win_chance as win_chance
    from dicegames.library.pig_events import PigEvent as PigEvent
    from dicegames.library.poker_events import PokerEvent as PokerEvent
else:
    __all__ = list(_HOMES)

    def __getattr__(name: str) -> object:
        """Import a name on first use, so that the command starts fast and a game needs no NumPy."""
        from importlib import import_module

        if name not in _HOMES:
            raise AttributeError(f"module 'dicegames' has no attribute {name!r}")
        return getattr(import_module(f"dicegames.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
