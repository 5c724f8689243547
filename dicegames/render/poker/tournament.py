"""Poker strategies ranked, with the hands where each loses most."""

from collections.abc import Mapping
from fractions import Fraction

from dicegames.analysis.poker.evaluation import CostlyChoice
from dicegames.analysis.poker.solver import Faces, RoundOdds
from dicegames.analysis.strategy_names import OPTIMAL
from dicegames.engine.pays import Pays
from dicegames.render.blocks import Block, Table
from dicegames.render.data import Result, csv_table
from dicegames.render.words import spaced

LEAKS_SHOWN = 3


def ranking_result(
    entries: Mapping[str, tuple[RoundOdds, list[CostlyChoice]]],
    rejected: Mapping[str, str],
    pays: Pays,
) -> Result:
    payouts = {name: odds.expected_payout for name, (odds, _) in entries.items()}
    names = sorted(payouts, key=lambda name: -payouts[name])
    ranks = {name: 1 + sum(p > payouts[name] for p in payouts.values()) for name in names}
    leaks = {name: entries[name][1][:LEAKS_SHOWN] for name in names}
    rows = [
        (str(ranks[name]), name, exact(payouts[name]), exact(payouts[OPTIMAL] - payouts[name]))
        for name in names
    ]
    columns = "Rank", "Strategy", "Expected payout", "Behind optimal"
    report: list[Block] = [Table("Dice Poker, per round", columns, rows, (1,))]
    report += [leak_table(name, leaks[name]) for name in names if leaks[name]]
    ranking = [
        {"rank": ranks[name], "strategy": name, "expected_payout": float(payouts[name])}
        for name in names
    ]
    record = {
        "ranking": [
            row | {"costliest": [leak._asdict() for leak in leaks[name]]}
            for name, row in zip(names, ranking, strict=True)
        ],
        "rejected": [{"strategy": name, "cause": cause} for name, cause in rejected.items()],
        **pays.fields,
    }
    return Result(report, record, csv_table(ranking), "\n".join(names))


def exact(money: Fraction | float) -> str:
    return f"${float(money):.6f}"


def leak_table(name: str, leaks: list[CostlyChoice]) -> Table:
    rows = [
        (spaced(dice), str(rerolls), kept(keep, dice), kept(best, dice), exact(cost))
        for dice, rerolls, keep, best, cost in leaks
    ]
    columns = "Dice", "Rerolls", "Keeps", "Should keep", "Cost per round"
    return Table(f"Where {name} loses most", columns, rows, (0, 2, 3))


def kept(keep: Faces, dice: Faces) -> str:
    return "all" if keep == dice else spaced(keep) or "nothing"
