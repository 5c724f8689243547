"""Comparing people's names, which each system writes in its own way."""

import re
import unicodedata
from collections.abc import Sequence


def words_of(name: str) -> list[str]:
    """Return the words of a name, in lower case and without accents or apostrophes.

    >>> words_of("O'Neill, Zoë")
    ['oneill', 'zoe']
    """
    plain = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    return re.findall(r"[^\W_]+", re.sub("['’]", "", plain.casefold()))


def first_name_first(name: str) -> list[str]:
    """Return the words of a name. Any words before a comma are moved to the end.

    >>> first_name_first("Roe, Ann") == first_name_first("Ann Roe")
    True
    """
    before, _, after = name.partition(",")
    return words_of(after) + words_of(before)


def spellings_of(name: str) -> set[str]:
    """Return the ways of writing a whole name. Two names are the same if they share one.

    One spelling has the words sorted, so that their order doesn't matter. The others have no
    spaces, since Canvas writes "roeann", and may drop letters with accents.

    >>> sorted(spellings_of("Roe, Ann"))
    ['ann roe', 'annroe', 'roeann']
    """
    words = words_of(name)
    spellings = {" ".join(sorted(words)), *run_together(words)}
    ascii_words = words_of(unicodedata.normalize("NFC", name).encode("ascii", "ignore").decode())
    if len(ascii_words) == len(words):  # If a whole word was dropped, the rest is too weak a match.
        spellings |= run_together(ascii_words)
    return spellings - {""}


def run_together(words: list[str]) -> set[str]:
    """Return words joined up, starting from each word in turn: "annroe" and "roeann"."""
    return {"".join(words[at:] + words[:at]) for at in range(len(words))}


def may_be_same_person(one: str, other: str) -> bool:
    """Return whether two names differ at most by words that are left out, or by a short form.

    This match is too rough to find a student by, but is good enough to confirm an id.

    >>> may_be_same_person("A. Roe", "Ann Roe"), may_be_same_person("roeann", "Roe-Ng, Ann")
    (True, True)
    >>> may_be_same_person("Sam Roe", "Ann Roe"), may_be_same_person("Team A", "Team B")
    (False, False)
    """
    first, second = words_of(one), words_of(other)
    is_same_name = not spellings_of(one).isdisjoint(spellings_of(other))
    return is_same_name or is_made_of(first, second) or is_made_of(second, first)


def is_made_of(name: Sequence[str], words: Sequence[str]) -> bool:
    """Return whether `name` contains all the `words`, or consists only of some of them.

    If at least one word is there in full, another may be cut short, as "albert" is to "al".

    >>> is_made_of(["roeann"], ["ann", "roe"]), is_made_of(["al", "po"], ["albert", "po"])
    (True, True)
    """
    rest, unused = "".join(name), []
    for word in sorted(words, key=len, reverse=True):
        if word in name or (len(word) > 1 and word in rest):
            rest = rest.replace(word, "", 1)
        else:
            unused.append(word)
    has_a_word = len(unused) < len(words)
    return has_a_word and (not unused or any(word.startswith(rest) for word in unused))
