"""Reading a save of Dice Poker."""

from collections.abc import Iterator

from dicegames.engine.dice import supplied_dice
from dicegames.engine.errors import check_whole
from dicegames.engine.hands import HAND_SIZE, check_hand
from dicegames.engine.pays import pays_from_table
from dicegames.engine.poker import Poker, PokerPlayer, PokerStep
from dicegames.library.setup import start_poker
from dicegames.saves.reading import Reader
from dicegames.saves.records import Record, field, strategy_name


def opening(start: Record, seed: str | None) -> Poker:
    """Return the game that a save's first record sets up."""
    rounds = field(start, "max_rounds", int, type(None))
    pays = pays_from_table(start.get("pays"))
    return start_poker(seed, strategy_name(start), field(start, "bankroll", int), rounds, pays)


def recorded_step(state: Poker, record: Record, dice: Iterator[int] | None) -> PokerStep:
    """Replay a record's choice by the rules. If `dice` is None, use the record's dice too."""
    kind = record["event"]
    listed = field(record, "indexes", list) if kind == "reroll" else []
    indexes = [check_whole("an index", index, 0, HAND_SIZE - 1) for index in listed]
    # `stand` never rerolls and a computer always plays again. Other recorded choices are trusted.
    player = PokerPlayer(
        reroll=lambda dice, rerolls: () if state.start.strategy == "stand" else indexes,
        plays_again=lambda: not state.has_person or kind == "deal",
    )
    hand = check_hand(field(record, "dice", list)) if kind in ("deal", "reroll") else ()
    if dice is None:
        dice = supplied_dice([hand[index] for index in indexes] if indexes else hand)
    event = state.next_event(player, dice)
    return event, state.after(event)


def looks_finished(start: Record, last: Record) -> bool:
    """Return whether a save's last record ends its game with no money or no round left."""
    if last["event"] != "end":
        return False
    money, rounds = field(last, "bankroll", int), field(last, "rounds", int)
    return not opening(start, None)._replace(bankroll=money, round=rounds).can_deal


READER = Reader(opening, recorded_step, looks_finished)
