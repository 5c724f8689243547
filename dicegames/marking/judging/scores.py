"""The numbers that a program prints. Each means whatever it equals every time it is printed."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from dicegames.engine.dice import FACES
from dicegames.engine.rules import DEFAULT_GOAL, PIG_OUT
from dicegames.marking.judging.referee import COMPUTER, Moment, Replay
from dicegames.marking.reading.lines import Slot
from dicegames.marking.reading.vocabulary import PLAIN_KINDS
from dicegames.marking.verdicts import Fault

Quantity = Callable[[Moment], Collection[int]]  # the values that it may be given as
CONSTANTS = (0, 1, 2, 6, COMPUTER.target, DEFAULT_GOAL)


def stakes(m: Moment) -> Collection[int]:
    """A running total may lag behind a 1, or even count it, if the end of the turn follows."""
    if m.is_mid_turn:
        return (m.rolled.turn_score,)
    said_more = any(at > claim[2] for claim in m.beat.claims[:1] for _, at in m.beat.said)
    lagging = m.beat.face == PIG_OUT and said_more
    return (m.rolled.turn_score, 0, *(m.at_risk, m.at_risk + PIG_OUT) * lagging)


def pending(m: Moment) -> Collection[int]:
    banked = m.rolled.scores[m.rolled.player]
    return (*(banked + stake for stake in stakes(m)), *next_to_play(m) * (not m.is_mid_turn))


def next_to_play(m: Moment) -> tuple[int, ...]:
    return m.state.scores if m.state.phase != "turn" else (m.state.scores[m.state.player],)


TURN: dict[str, Quantity] = {"turn": lambda m: (m.rolled.turn_score,), "running": stakes}
SEATS: dict[str, Quantity] = {
    "starter": lambda m: m.state.scores[:1],
    "follower": lambda m: m.state.scores[1:],
}
TOTALS: dict[str, Quantity] = SEATS | {
    "mover": lambda m: (m.state.scores[m.rolled.player],),
    "other": lambda m: (m.state.scores[m.rolled.player - 1],),
    "next": next_to_play,
    "waiting": lambda m: (
        m.state.scores if m.state.phase != "turn" else (m.state.scores[m.state.player - 1],)
    ),
    "pending": pending,
    "highest": lambda m: (max(m.state.scores),),
    "lowest": lambda m: (min(m.state.scores),),
}
ASIDES: dict[str, Quantity] = {
    "either": lambda m: m.state.scores,
    "earlier": lambda m: m.rolled.scores,
    "at risk": lambda m: (m.at_risk,),
    "rolls": lambda m: (len(m.rolled.rolls),),
    "turns": lambda m: (m.state.turns, m.state.turns + 1, (m.state.turns + 1) // 2),
    "face": lambda m: (m.beat.face,),
    "to go": lambda m: [max(0, DEFAULT_GOAL - total) for total in (*m.state.scores, *pending(m))],
    "hold at": lambda m: [min(COMPUTER.target, DEFAULT_GOAL - total) for total in m.state.scores],
}
QUANTITIES = TURN | TOTALS | ASIDES
MID_TURN = {"running", "pending"}


class Claim(NamedTuple):
    replay: Replay
    moment: Moment
    value: int
    at: int

    def gives(self, name: str) -> bool:
        return self.value in QUANTITIES[name](self.moment)


class Audit(NamedTuple):
    faults: list[Fault]
    turn_shown: bool  # some number is the turn's score, nearly always
    total_shown: bool
    all_explained: bool
    may_hide_rolls: bool  # some small number means nothing that we know
    seats: dict[Slot, dict[int, int]]  # for a seat's total: the seat, by the id of each replay


def audit(replays: Sequence[Replay]) -> Audit:
    claims: dict[Slot, list[Claim]] = defaultdict(list)
    for replay in replays:
        for moment in replay.moments:
            for slot, value, at in moment.beat.claims:
                claims[slot].append(Claim(replay, moment, value, at))
    faults, shown, seats, all_explained = [], set[str](), {}, True
    may_hide_rolls = False
    for slot, made in claims.items():
        allowed = meanings_allowed(slot, made)
        meanings = meanings_kept(made, allowed - SEATS.keys())
        if "starter" in allowed and (seated := seats_kept(made)) is not None:
            meanings.add("starter")
            seats[slot] = seated
        is_small = all(claim.value in FACES for claim in made)
        may_hide_rolls |= is_small and not slot.kind and (not meanings or slot.before[-1:] == ["a"])
        if not meanings and slot.kind != "other" and not is_fixed(slot, made):
            meanings, wrong = mismatches(slot, made, allowed)
            faults += wrong
            all_explained = False
        # A few small numbers may fit by luck, and so may a remark that is taken to end a turn.
        if any(claim.value for claim in made) and (slot.kind or made[4:] or made[0].value > 6):
            is_plain = slot.kind in PLAIN_KINDS or made[0].moment.state.start.one_turn
            shown |= meanings if is_plain else meanings - TURN.keys()
    turn_shown, total_shown = (bool(shown & kind.keys()) for kind in (TURN, TOTALS))
    return Audit(faults, turn_shown, total_shown, all_explained, may_hide_rolls, seats)


def meanings_allowed(slot: Slot, made: list[Claim]) -> set[str]:
    alone, start = slot.shape.count("#") == 1, made[0].moment.state.start
    in_mid_turn = any(claim.moment.is_mid_turn for claim in made)
    allowed = set(QUANTITIES)
    if slot.kind == "turn":  # it may be told before the roll is added, or beside what is lost
        allowed = set(TURN) | ({"at risk"} if in_mid_turn or not alone else set())
    elif slot.kind == "total" and (start.score_given or not start.one_turn):
        allowed = set(TOTALS) | {"either", "earlier"}
    if in_mid_turn:
        return allowed
    return allowed - MID_TURN - ({"earlier"} if slot.kind in PLAIN_KINDS and alone else set())


def meanings_kept(made: list[Claim], allowed: set[str]) -> set[str]:
    return {name for name in allowed if all(claim.gives(name) for claim in made)}


def seats_kept(made: list[Claim]) -> dict[int, int] | None:
    """If it is one seat's total: which, in each replay. A name starts some games and not others."""
    seats = {}
    for replay, claims in groupby(made, key=lambda claim: id(claim.replay)):
        meanings = meanings_kept(list(claims), set(SEATS))
        if not meanings:
            return None
        if len(meanings) == 1:
            seats[replay] = list(SEATS).index(meanings.pop())
    return seats


def is_fixed(slot: Slot, made: list[Claim]) -> bool:
    """Such as the goal in a welcome, or the keys in a prompt."""
    if len({claim.value for claim in made}) > 1:
        return False
    in_opening = any(not claim.moment.beat.face for claim in made)
    return in_opening or (
        slot.kind not in ("turn", "total") and (made[0].value in CONSTANTS or len(made) > 9)
    )


def mismatches(slot: Slot, made: list[Claim], allowed: set[str]) -> tuple[set[str], list[Fault]]:
    """What the slot nearly always means, and each run's first claim that is no such score."""
    # One line may give different things in mid-turn and after it, or when it is said twice.
    uses: dict[object, list[Claim]] = defaultdict(list)
    for _, together in groupby(made, key=lambda claim: claim.moment.beat):
        for count, claim in enumerate(together):
            uses[count, claim.moment.is_mid_turn].append(claim)
    meanings, faults, noticed = set(), list[Fault](), False
    for claims in uses.values():
        meant, wrong, right = usual_meaning(claims, allowed)
        share = right / (right + len(wrong) or 1)
        meanings |= (
            {meant} if share > 0.9 and (right > 4 or (not wrong and len(uses) == 1)) else set()
        )
        if slot.kind or (share > 0.4 and right > 4):  # or else it is a stray number
            only_at_1s = all(claim.moment.beat.face == PIG_OUT for claim in wrong)
            usually_right = right > 4 and (share > (0.5 if slot.kind else 0.8) or only_at_1s)
            faults += wrong_scores(wrong, meant in TURN, slot.kind in PLAIN_KINDS or usually_right)
            noticed = True
    if noticed and not faults and len(uses) == 1:
        replay, moment, _, at = made[-1]
        message = "it is unclear which score this line gives, or it gives the wrong one"
        faults = [replay.fault_at(moment, at, "unclear-score", message, certain=False)]
    return meanings, faults


def usual_meaning(claims: list[Claim], allowed: set[str]) -> tuple[str, list[Claim], int]:
    """The score that they most often give, each run's first miss, and the hits before those."""
    scores = [name for name in (*TURN, *TOTALS) if name in allowed]
    sample = [claim for claim in claims[:400] if claim.value]
    meant = max(scores, key=lambda name: sum(claim.gives(name) for claim in sample))
    alike = [name for name in scores if (name in TURN) == (meant in TURN)]
    if len(sample) < 3:
        alike = scores  # too few to tell one score from another
    wrong: dict[int, Claim] = {}
    right = 0
    for claim in claims:
        if id(claim.replay) not in wrong:
            if any(map(claim.gives, alike)):
                right += bool(claim.value)
            else:
                wrong[id(claim.replay)] = claim
    return meant, list(wrong.values()), right


def wrong_scores(claims: Collection[Claim], is_turn: bool, certain: bool) -> Iterator[Fault]:
    for replay, moment, value, at in claims:
        totals = " and ".join(map(str, moment.state.scores))
        truth = f"the {'totals are' if moment.state.scores[1:] else 'total is'} {totals}"
        if is_turn:
            truth = f"the rolls make the turn worth {moment.rolled.turn_score}"
        if moment.beat.face == PIG_OUT:
            truth = "a 1 makes the turn worth 0" + f", so {truth}" * (not is_turn)
        kind = "wrong-turn-score" if is_turn else "wrong-total"
        kind = "pig-out-scored" if moment.beat.face == PIG_OUT else kind
        yield replay.fault_at(moment, at, kind, f"{truth}, but it says {value}", certain)
