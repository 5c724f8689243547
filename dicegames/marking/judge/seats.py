"""In a game for two: whether each total and the win go to the right name.

A program may play perfectly, and still print "Player Two wins!" when Player One has won.

Seat 0 is whoever started a game, and seat 1 the other, so `1 - seat` is a seat's opponent. A
*template* is a line without its numbers, a *field* is the place of one number in it, and a *column*
is the numbers that a field showed. The *audit* has found which columns give a total.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from dicegames.engine.dice import SIDES
from dicegames.marking.evidence import Evidence, Report, Wording
from dicegames.marking.judge.columns import Column
from dicegames.marking.judge.names import SeatNames, names_of, seat_named
from dicegames.marking.judge.replay import Replay
from dicegames.marking.judge.scores import Audit
from dicegames.marking.judge.toss import check_toss, note_on_starter
from dicegames.marking.observations import ANY_PLAYER, COMPUTER, SPEAKER, Label, Remark, Template

UNCLEAR_NAMES = "It isn't clear which name is which player's"


class Claim(NamedTuple):
    """A line that says who has won."""

    line: int
    # False if an unknown word may reverse the meaning, as "rival" does in "Ann's rival wins".
    is_plain: bool


def check_seats(replays: Sequence[Replay], audit: Audit, needs_toss: bool) -> Report:
    """Check the totals' names, the winner and the toss, in games whose rolls all fit the rules."""
    names = names_of(replays, audit)
    mid_game_lines = {
        remark.template
        for replay in replays
        for step in replay.steps[1:-1]
        for remark in step.roll.remarks
    }
    evidence = swapped_totals(replays, names, audit)
    for replay, seats in zip(replays, names, strict=True):
        evidence += wrong_winner(replay, seats, mid_game_lines) or wrong_final_scores(replay, seats)
    # If the totals and the winner both seem swapped, it is likelier that we have swapped the names.
    is_all_swapped = {each.kind for each in evidence} >= {"wrong-total", "wrong-winner"}
    report = Report(evidence, doubts=[UNCLEAR_NAMES] if is_all_swapped else [])
    if needs_toss:
        return report.joined(check_toss(replays, names, audit))
    return report.joined(note_on_starter(replays, names, audit))


def swapped_totals(
    replays: Sequence[Replay], names: Sequence[SeatNames], audit: Audit
) -> list[Evidence]:
    """Return evidence of each column that names one player, and always gives the other's total.

    An example is "Ann: 23, Bob: 40", when Ann has 40 and Bob has 23.
    """
    swapped = [
        column
        for column, seat_by_run in audit.seat_columns
        if is_swapped(column, seat_by_run, names)
    ]
    # If only one player's total seems swapped, then we may have misread whose it is.
    are_both_swapped = len({column.field for column in swapped}) > 1
    evidence = []
    for column in swapped:
        for entry in column.entries:
            seat = seat_named(column.field.names, names[entry.run])
            if seat is None:
                continue
            own = entry.step.state.scores[seat]
            if entry.value != own and entry.value > SIDES:  # A smaller number may be a roll.
                message = f"this player has {own}, but is given the other's {entry.value}"
                # Any other word beside the number, such as "rival", may change whose it is.
                known_words = names[entry.run][seat] | shared_names(audit)
                unknown_words = column.field.names - known_words
                grounds = Wording(is_plain=are_both_swapped and not unknown_words)
                replay = replays[entry.run]
                found = replay.evidence(entry.step, entry.line, "wrong-total", message, grounds)
                evidence.append(found)
                break
    return evidence


def is_swapped(column: Column, seat_by_run: dict[int, int], names: Sequence[SeatNames]) -> bool:
    """Return whether a column names one seat in every run, and gives the total of the other."""
    field = column.field
    # Words after the number may change whose total it is, as in "Ann faces 40 from Bob".
    if field.label is Label.NO_SCORE or field.after:
        return False
    return all(seat_named(field.names, names[run]) == 1 - seat for run, seat in seat_by_run.items())


def shared_names(audit: Audit) -> set[str]:
    """Return the words, such as "player", that label more than one of the totals."""
    fields = {column.field for column, _ in audit.seat_columns}
    counts = Counter(name for field in fields for name in field.names)
    return {name for name, count in counts.items() if count > 1}


def wrong_winner(replay: Replay, seats: SeatNames, mid_game_lines: set[Template]) -> list[Evidence]:
    """Return evidence if a game's last lines name the wrong winner, or may do so.

    A line that is printed in mid-game too, like "Ann wins 21 points", can't be announcing the
    winner, so it is ignored.
    """
    last = replay.steps[-1]
    if not last.is_game_over:
        return []
    winner = last.state.player  # Once a game is over, the engine's `player` is the winner.
    loser = 1 - winner
    closing = [remark for remark in last.roll.remarks if remark.template not in mid_game_lines]
    claims = seats_said_to_win(closing, seats, replay.person)
    if loser in claims and winner in claims:
        return [unclear_winner(replay, claims[loser].line)]
    if loser in claims:
        scores = f"{last.state.scores[winner]} to {last.state.scores[loser]}"
        message = f"the player who just held has won, {scores}, but it names the other"
        line, is_plain = claims[loser]
        return [replay.evidence(last, line, "wrong-winner", message, Wording(is_plain))]
    if winner in claims:
        return []
    # Nobody is said to win, at least in words that we know.
    for remark in closing:
        if may_name_loser(remark, replay, seats):
            return [unclear_winner(replay, remark.line)]
    return []


def wrong_final_scores(replay: Replay, seats: SeatNames) -> list[Evidence]:
    """Return evidence of each closing line, like "Ann ends on 88", that gives the other's total."""
    last = replay.steps[-1]
    evidence = []
    for field, value, line in last.roll.numbers:
        seat = seat_named(field.names, seats)
        if seat is None or field.label is Label.NO_SCORE or value <= SIDES:
            continue
        own_scores = (
            last.state.scores[seat],
            last.after_roll.scores[seat],
            last.after_roll.turn_score,
        )
        if value == last.state.scores[1 - seat] and value not in own_scores:
            message = f"this line seems to give one player the other's total, {value}"
            evidence.append(replay.evidence(last, line, "extra-score", message, grounds=None))
    return evidence


def unclear_winner(replay: Replay, line: int) -> Evidence:
    """Return the evidence that one of a game's last lines can't be understood."""
    message = "it can't be told whether this line names the right winner"
    return replay.evidence(replay.steps[-1], line, "unclear-winner", message, grounds=None)


def seats_said_to_win(
    remarks: Sequence[Remark], seats: SeatNames, person: int | None
) -> dict[int, Claim]:
    """Return each seat that some lines say has won, with the line that says so.

    Only the first winner or loser that a line names is used: in "Bob wins! You are the champion",
    "you" is Bob. A line with no name or number, such as "Victory!", is about the person, unless
    another line names a winner or a loser.
    """
    named, unnamed = {}, {}
    for template, line in remarks:
        for result in template.results:
            seat = seat_named(result.subject, seats)
            if seat is not None:
                other_words = result.subject - seats[seat] - {ANY_PLAYER, COMPUTER, SPEAKER}
                named[seat if result.wins else 1 - seat] = Claim(line, is_plain=not other_words)
                break
            if person is not None and not template.names and not template.fields:
                unnamed[person if result.wins else 1 - person] = Claim(line, is_plain=True)
    return named or unnamed


def may_name_loser(remark: Remark, replay: Replay, seats: SeatNames) -> bool:
    """Return whether a closing line, in words that we don't know, may give the win to the loser.

    If Bob has lost with 88, then "Hats off to Bob!" may do so, but "Bob: 88" doesn't.
    """
    template, state = remark.template, replay.steps[-1].state
    named = seat_named(template.names, seats)
    if named is None:  # The line may say that someone won or lost, by a name that we don't know.
        return any(result.subject for result in template.results)
    values = [each.value for each in replay.steps[-1].roll.numbers if each.line == remark.line]
    names_loser = named != state.player
    gives_their_score = state.scores[named] in values  # Then the line just gives a final score.
    return names_loser and not gives_their_score
