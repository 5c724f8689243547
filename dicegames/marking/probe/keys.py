"""Finding the keys that roll and hold, by what a prompt says and by what each answer does.

A *draw* is one random number that the program takes. Before the next question, the roll key leads
to one draw, the hold key to all the draws of the computer's turn, and a refused key to none.

A prompt *offers* every key that it shows. It *states* the keys if it also says plainly which one
rolls and which one holds, as "[r]oll or [h]old?" does. A *tryout* is a run that tries some answers,
and its `Outcome` counts the `draws` that followed the last of them.
"""

import re

from dicegames.marking.probe.tryouts import MAX_ROLLS_BETWEEN_CHOICES, Outcome, Tryouts
from dicegames.marking.read.prompts import (
    OTHER_KEY,
    OfferedKeys,
    meanings_given,
    offered_keys,
    offers_to_hold,
    shows_key,
    stated_keys,
    topic_of,
)


class KeyFinder:
    """The search for the keys of one question, which may turn out not to be about rolling."""

    def __init__(self, prompt: str, tryouts: Tryouts) -> None:
        self.prompt = prompt
        self.tryouts = tryouts
        self.stated = stated_keys(prompt)

    def keys(self) -> OfferedKeys | None:
        """Return the keys that roll and hold, or None if the question asks something else.

        If the prompt states other keys than those that work, the stated keys are returned. The
        games will then show that those keys don't do what the prompt says.
        """
        working = self.working_keys()
        if working is None:
            return self.keys_from_prompt()
        in_lower_case = OfferedKeys(working.roll.lower(), working.hold.lower())
        if self.stated and self.stated != in_lower_case and self.are_offered(self.stated):
            return self.as_offered(self.stated)
        if self.prompt_says_key_holds(in_lower_case.roll):  # The program has its two keys swapped.
            return OfferedKeys(roll=working.hold, hold=working.roll)
        return working

    def prompt_says_key_holds(self, key: str) -> bool:
        """Return whether a player who read the prompt would expect this key to hold."""
        if self.stated:
            return key.startswith(self.stated.hold)  # "no" is as good as "n".
        return key in ("h", "hold") and "hold" in self.prompt.lower()

    def are_offered(self, keys: OfferedKeys) -> bool:
        """Return whether the prompt shows both of these keys, in either letter case."""
        offered = [key.lower() for key in offered_keys(self.prompt)]
        return all(key.lower() in offered for key in keys)

    def are_confirmed(self, keys: OfferedKeys, instructions: str) -> bool:
        """Return whether each key that the program describes was seen to work as described.

        If the prompt doesn't say what its keys do, the `instructions` before it may.
        """
        if self.stated:  # Games test the stated keys, so check only Enter and "any other key".
            claims = meanings_given(self.prompt, ["", OTHER_KEY])
        else:
            # If every answer but "r" holds, the program needn't describe the hold key that we used.
            named = [
                "",
                OTHER_KEY,
                *(key for key in keys if not self.act_alike(key, OTHER_KEY, keys)),
            ]
            # A lone "a" is left out, since it is more likely a word than a key.
            letters = [key for key in offered_keys(self.prompt) if re.fullmatch("[b-z]", key)]
            claims = meanings_given(self.prompt, named + letters) or meanings_given(
                instructions, named
            )
            if not claims and any(shows_key(self.prompt, key) for key in named):
                return False  # The prompt describes its keys in words that we don't know.
        working = {"roll": keys.roll, "hold": keys.hold}
        return all(self.act_alike(key, working[meaning], keys) for key, meaning in claims)

    def act_alike(self, one: str, other: str, keys: OfferedKeys) -> bool:
        """Return whether two keys, typed after a roll, lead to the same number of draws.

        It also matters whether the draws come at once, or only after another question.
        """
        if one == other:
            return True
        first, second = (self.tryouts.try_answers(keys.roll, key) for key in (one, other))
        return first.draws == second.draws and first.draws_at_once == second.draws_at_once

    def takes_keys_as_shown(self, keys: OfferedKeys) -> bool:
        """Return whether keys that work also do so in the letter case that the prompt shows."""
        if not self.are_offered(keys) or set(keys) <= set(offered_keys(self.prompt)):
            return True
        shown = self.as_offered(OfferedKeys(keys.roll.lower(), keys.hold.lower()))
        return self.tryouts.try_answers(*shown).draws == self.tryouts.try_answers(*keys).draws

    def as_offered(self, keys: OfferedKeys) -> OfferedKeys:
        """Return keys that the prompt offers, in the letter case that it shows them in."""
        shown = {key.lower(): key for key in offered_keys(self.prompt)}
        return OfferedKeys(shown[keys.roll], shown[keys.hold])

    def keys_from_prompt(self) -> OfferedKeys | None:
        """Return the keys that the prompt states or implies, unless tryouts rule them out."""
        if self.stated and offers_to_hold(self.prompt):
            return self.as_offered(self.stated) if self.are_offered(self.stated) else self.stated
        if not self.stated and topic_of(self.prompt) != "choice":
            return None
        keys = self.stated or OfferedKeys("r", "h")
        return None if self.are_ruled_out(keys) else keys

    def are_ruled_out(self, keys: OfferedKeys) -> bool:
        """Return whether tryouts show that these keys don't choose between rolling and holding."""
        rolling = self.tryouts.try_answers(keys.roll)
        holding = self.tryouts.try_answers(keys.hold)
        if not rolling.is_accepted and self.tryouts.best_outcome().draws > 0:
            return True  # We misread the prompt, since the program accepts other keys than these.
        # "Roll again?" may only offer another game. Then saying no ends the program.
        ends_the_program = holding.is_accepted and holding.draws == 0 and not holding.is_repeated
        return ends_the_program and not offers_to_hold(self.prompt)

    def working_keys(self) -> OfferedKeys | None:
        """Return the keys that tryouts show to roll and to hold, or None unless both are found.

        A hold draws more dice than a roll does, because the computer's turn follows it.
        """
        rolling = self.rolling_outcome()
        if rolling is None:
            return None
        roll_key = rolling.answer
        draws_per_roll = max(rolling.draws, self.tryouts.try_answers(roll_key, roll_key).draws)
        stated_hold = [self.stated.hold] if self.stated else []
        for answer in [*stated_hold, *self.tryouts.answers]:
            # Each answer follows a roll, since a program needn't let a turn start with a hold.
            holding = self.tryouts.try_answers(roll_key, answer)
            is_asked_again_soon = (
                holding.is_repeated and holding.gap <= MAX_ROLLS_BETWEEN_CHOICES * draws_per_roll
            )
            if holding.draws > draws_per_roll and is_asked_again_soon:
                return OfferedKeys(roll_key, answer)
        return None

    def rolling_outcome(self) -> Outcome | None:
        """Return the outcome of the answer that draws the fewest dice, of those that draw any.

        An answer that draws at once wins a tie. If another question, such as "Please type r or h",
        came before the dice, they may be due to the answer to that question.
        """
        drawing = []
        for answer in self.tryouts.answers:
            outcome = self.tryouts.try_answers(answer)
            if outcome.draws == 1 and outcome.draws_at_once:  # No other answer can beat that.
                return outcome
            if outcome.draws > 0:
                drawing.append(outcome)
        return min(drawing, key=lambda each: (each.draws, not each.draws_at_once), default=None)
