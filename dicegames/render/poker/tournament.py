"""Poker strategies ranked, with the hands where each loses most."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from dicegames.analysis.poker.evaluation import CostlyChoice
from dicegames.analysis.poker.solver import Faces, RoundOdds
from dicegames.analysis.strategy_names import OPTIMAL
from dicegames.engine.pays import Pays
from dicegames.render.blocks import Block, Table
from dicegames.render.data import Result, csv_table
from dicegames.render.words import spaced

COSTLIEST_SHOWN = 3


class Entrant(NamedTuple):
    """One strategy's place in the ranking."""

    rank: int  # shared by equals
    name: str
    payout: Fraction  # to expect from a round
    costliest: list[CostlyChoice]


def ranking_result(
    entries: Mapping[str, tuple[RoundOdds, list[CostlyChoice]]],
    rejected: Mapping[str, str],
    pays: Pays,
) -> Result:
    """Return the ranking in every format.

    `entries` has each strategy's odds and its costliest choices, by name, and includes `optimal`.
    `rejected` says why each of the other strategies couldn't be ranked.
    """
    entrants = ranked(entries)
    rows = []
    ranking = []
    for entrant in entrants:
        payout = float(entrant.payout)
        row = {"rank": entrant.rank, "strategy": entrant.name, "expected_payout": payout}
        rows.append(row)
        ranking.append(row | {"costliest": [choice._asdict() for choice in entrant.costliest]})
    record = {
        "ranking": ranking,
        "rejected": [{"strategy": name, "cause": cause} for name, cause in rejected.items()],
        **pays.fields,
    }
    report: list[Block] = [ranking_table(entrants)]
    report += [costliest_table(entrant) for entrant in entrants if entrant.costliest]
    names = "\n".join(entrant.name for entrant in entrants)
    return Result(text=report, json=record, csv=csv_table(rows), quiet=names)


def ranked(entries: Mapping[str, tuple[RoundOdds, list[CostlyChoice]]]) -> list[Entrant]:
    """Return the strategies with their ranks, highest expected payout first."""
    payouts = [odds.expected_payout for odds, _ in entries.values()]
    entrants = []
    for name, (odds, costliest) in entries.items():
        better = [payout for payout in payouts if payout > odds.expected_payout]
        rank = len(better) + 1
        entrants.append(Entrant(rank, name, odds.expected_payout, costliest[:COSTLIEST_SHOWN]))
    return sorted(entrants, key=lambda entrant: entrant.rank)


def ranking_table(entrants: list[Entrant]) -> Table:
    """Return a table of each entrant's payout, and how far that is below perfect play's."""
    perfect = next(entrant.payout for entrant in entrants if entrant.name == OPTIMAL)
    rows = []
    for entrant in entrants:
        behind = precise_dollars(perfect - entrant.payout)
        rows.append((str(entrant.rank), entrant.name, precise_dollars(entrant.payout), behind))
    header = ("Rank", "Strategy", "Expected payout", "Behind optimal")
    return Table("Dice Poker, per round", header, rows, words=(1,))


def costliest_table(entrant: Entrant) -> Table:
    """Return a table of the choices by which an entrant loses most."""
    rows = []
    for choice in entrant.costliest:
        keeps = kept_in_words(choice.keep, choice.dice)
        should_keep = kept_in_words(choice.best_keep, choice.dice)
        cost = precise_dollars(choice.cost)
        rows.append((spaced(choice.dice), str(choice.rerolls), keeps, should_keep, cost))
    header = ("Dice", "Rerolls", "Keeps", "Should keep", "Cost per round")
    return Table(f"Where {entrant.name} loses most", header, rows, words=(0, 2, 3))


def precise_dollars(money: Fraction | float) -> str:
    return f"${float(money):.6f}"


def kept_in_words(keep: Faces, dice: Faces) -> str:
    """Return which of the dice are kept: "all", "nothing", or their faces."""
    if keep == dice:
        return "all"
    return spaced(keep) if keep else "nothing"
