"""Reading a save of Dice Poker."""

from collections.abc import Iterator

from dicegames.engine.dice import supplied_dice
from dicegames.engine.errors import check_whole
from dicegames.engine.game import has_person
from dicegames.engine.hands import HAND_SIZE, check_hand
from dicegames.engine.pays import pays_from_table
from dicegames.engine.poker import Poker, PokerPlayer, PokerStep, new_poker
from dicegames.saves.reading import Reader
from dicegames.saves.records import Record, field, strategy_name


def opening(start: Record, seed: str | None) -> Poker:
    rounds = field(start, "max_rounds", int, type(None))
    pays = pays_from_table(start.get("pays"))
    return new_poker(seed, strategy_name(start), field(start, "bankroll", int), rounds, pays)


def recorded_step(state: Poker, record: Record, row: Iterator[int] | None) -> PokerStep:
    kind = record["event"]
    listed = field(record, "indexes", list) if kind == "reroll" else []
    indexes = [check_whole("an index", index, 0, HAND_SIZE - 1) for index in listed]
    player = PokerPlayer(
        lambda dice, rerolls: () if state.start.strategy == "stand" else indexes,
        lambda: not has_person(state) or kind == "deal",
    )
    hand = check_hand(field(record, "dice", list)) if kind in ("deal", "reroll") else ()
    event = state.next_event(player, row or supplied_dice([hand[i] for i in indexes] or hand))
    return event, state.after(event)


def looks_finished(start: Record, last: Record) -> bool:
    if last["event"] != "end":
        return False
    money, rounds = field(last, "bankroll", int), field(last, "rounds", int)
    return not opening(start, None)._replace(bankroll=money, round=rounds).can_deal


READER = Reader(opening, recorded_step, looks_finished)
