"""Who is who in a game for two: whether the right one is said to win, and who starts."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product

from dicegames.marking.judging.chance import chance_of_count, judged
from dicegames.marking.judging.referee import Replay
from dicegames.marking.judging.scores import Audit
from dicegames.marking.reading import vocabulary as words
from dicegames.marking.running.keyboard import NAMES
from dicegames.marking.verdicts import Fault, Finding, Judgement, doubt

Names = tuple[frozenset[str], frozenset[str]]  # the words that tell each seat from the other
NOBODY: Names = frozenset(), frozenset()
SAME_WORD = {"your": "you", "my": "i", "me": "i", "one": "1", "two": "2"}
MIN_TOSSES = 40


@lru_cache(maxsize=4096)
def name_words(text: str) -> frozenset[str]:
    """`Player Ones`, `Player 1` and `P1` all come down to `1`."""
    said = {*text.split()} - words.GRAMMAR - words.WINNING - words.LOSING
    bare = (re.sub(r"^[a-z]+(?=\d$)|(?<=\w{3})s$", "", word) for word in said)
    return frozenset(SAME_WORD.get(word, word) for word in bare)


def names_of(replays: Sequence[Replay], audit: Audit) -> list[Names]:
    found = [by_headings(replay) or by_totals(replay, audit) for replay in replays]
    # One game may hide or garble a name, but most programs use the same two every time.
    [(usual, count)] = Counter(frozenset(pair) for pair in found).most_common(1)
    if len(usual) == 2 and count > len(found) / 2:
        one, other = usual
        orders = [(one, other), (other, one)]
        found = [next((o for o in orders if o[0] & a or o[1] & b), NOBODY) for a, b in found]
    return list(map(with_person, replays, found))


def with_person(replay: Replay, names: Names) -> Names:
    if (person := replay.person) is None:
        return names
    own = names[person] | (words.PERSON | {NAMES[0].lower()}) - names[1 - person]
    other = names[1 - person] | words.COMPUTER - own
    return (other, own) if person else (own, other)


def by_totals(replay: Replay, audit: Audit) -> Names:
    labels: tuple[set[str], set[str]] = set(), set()
    for slot, seats in audit.seats.items():
        if id(replay) in seats:
            labels[seats[id(replay)]].update(name_words(" ".join(slot.before)))
    apart = frozenset(labels[0] - labels[1]), frozenset(labels[1] - labels[0])
    return apart if all(apart) else NOBODY


def by_headings(replay: Replay) -> Names | None:
    """From the lines that open each of one seat's turns, and none of the other's."""
    openings = [
        {moment.beat.roll_shape.partition("#")[0] + "#", *(shape for shape, _ in before.beat.said)}
        for before, moment in zip(replay.moments, replay.moments[1:], strict=False)
        if len(moment.rolled.rolls) == 1
    ]
    if len(openings) < 4:
        return None
    own = [
        set.intersection(*openings[seat::2]).difference(*openings[1 - seat :: 2]) for seat in (0, 1)
    ]

    def unlikeness(pair: tuple[str, ...]) -> tuple[object, ...]:
        one, other = (shape.split() for shape in pair)
        return pair[0].count("#") != pair[1].count("#"), len({*one} ^ {*other}), pair

    if not all(own):
        return None
    first, second = map(name_words, min(product(*own), key=unlikeness))
    return (first - second, second - first) if first != second else None


def seat_named(text: str, names: Names) -> int | None:
    seats = [seat for seat in (0, 1) if name_words(text) & names[seat]]
    return seats[0] if len(seats) == 1 else None


def misnamings(replays: Sequence[Replay], names: Sequence[Names]) -> Iterator[Fault]:
    beats = [moment.beat for replay in replays[:30] for moment in replay.moments[1:-1]]
    everyday = {shape for beat in beats for shape in beat.shapes}
    mostly_named = sum(map(any, names)) > len(names) / 2
    for replay, pair in zip(replays, names, strict=True):
        if any(pair) or not mostly_named:  # a very short game may not tell who is who
            yield from misnamed_totals(replay, pair)
            yield from wrong_winner(replay, pair, everyday)


def misnamed_totals(replay: Replay, names: Names) -> Iterator[Fault]:
    """A total under one name that is really the other seat's."""
    ends = [moment for moment in replay.moments if not moment.is_mid_turn]
    for moment in ends[:6] + ends[-1:]:
        for slot, value, at in moment.beat.claims:
            label, scores = " ".join(slot.before), moment.state.scores
            seat = seat_named(label, names) if slot.kind in ("total", "score", "") else None
            if (
                seat is None
                or {"turn", *words.WINNING} & {*slot.before}
                or name_words(label) - names[seat] - words.PLAIN
            ):
                continue
            own = scores[seat], moment.rolled.scores[seat], moment.rolled.turn_score, moment.at_risk
            if value == scores[1 - seat] and value not in own and value > 6:
                message = f"this player has {scores[seat]}, but is given the other's {value}"
                yield replay.fault_at(moment, at, "wrong-total", message, bool(slot.kind))
                return


def wrong_winner(replay: Replay, names: Names, everyday: set[str]) -> Iterator[Fault]:
    """`everyday` shapes are said in mid-game too, and so announce nothing."""
    last = replay.moments[-1]
    if last.state.phase == "turn":
        return
    said = [(last.beat.roll_shape, last.beat.at), *last.beat.said]
    claims = [(said_to_win(shape, names), at) for shape, at in said if shape not in everyday]
    winner = last.state.player
    scores = f"{last.state.scores[winner]} to {last.state.scores[1 - winner]}"
    for seat, at in claims:
        if seat == 1 - winner:
            message = f"the player who just held has won, {scores}, but it names the other"
            yield replay.fault_at(last, at, "wrong-winner", message)
            return
    if any(seat == winner for seat, _ in claims):
        return
    for shape, at in said:
        if shape not in everyday and may_name_loser(shape, names, winner, replay.person):
            message = "it is unclear whether this names the right winner"
            yield replay.fault_at(last, at, "unclear-winner", message, certain=False)
            return


def may_name_loser(shape: str, names: Names, winner: int, person: int | None) -> bool:
    heard, named = set(shape.split()), seat_named(shape, names)
    wins, loses = heard & words.WINNING, heard & words.LOSING
    if named is not None:
        return named != winner and "#" not in shape
    if any(word.isalnum() for word in name_words(shape)):
        return bool(wins or loses)  # of someone whose name we don't know
    # With no subject at all, it is said to the person.
    return person is not None and bool((loses if person == winner else wins) - {"winner"})


def said_to_win(shape: str, names: Names) -> int | None:
    for clause in shape.split("."):
        heard = set(clause.split())
        wins, loses = heard & words.WINNING, heard & words.LOSING
        if bool(wins) == bool(loses) or heard & (words.HEDGING - ({"points"} if wins else set())):
            continue
        subject = re.split(r"\b(?:beats?|defeats|(?<!game )over|against)\b", clause)[0]
        if not name_words(clause):  # The winner is... Ann
            subject = shape
        if (seat := seat_named(subject, names)) is not None:
            return seat if wins else 1 - seat
    return None


def judge_toss(replays: Sequence[Replay], names: Sequence[Names], audit: Audit) -> Judgement:
    if len(replays) < MIN_TOSSES:
        return Judgement(notes=["There were too few runs to test who starts."] * bool(replays[1:]))
    has_person = replays[0].person is not None
    starters: list[object] = (
        [r.person for r in replays] if has_person else [n for n in names if any(n)]
    )
    if not (named := len(starters) > 0.9 * len(replays)):
        starters = list(max(audit.seats.values(), key=len, default={}).values())
    if len(starters) < MIN_TOSSES:
        return Judgement([doubt("unclear-toss", "It is unclear who starts each game")])
    most = max(Counter(starters).values())
    chance = chance_of_count(most, len(starters), 1 / 2) if 2 * most > len(starters) else 1
    message = f"The same player started {most} of {len(starters)} games, but a toss should choose"
    # It may have tossed for who gets which name. Problem 8 doesn't restate the need for a toss.
    openings = {tuple(shape for shape, _ in r.story.beats[0].said) for r in replays}
    ignored = any(
        set(shape.split()) & words.STARTING and seat_named(shape, pair) == 1
        for replay, pair in zip(replays, names, strict=True)
        for shape, _ in replay.story.beats[0].said
    )
    fixed = len(openings) == 1 and not has_person
    certain = named and (fixed or most < len(starters) or (ignored and len(openings) > 1))
    return judged(chance, Finding("no-toss", message, certain=certain))
