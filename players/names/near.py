"""The names that are nearest to one that nobody has."""

from collections.abc import Iterator, Sequence
from string import ascii_lowercase
from typing import NamedTuple

from rapidfuzz.distance import OSA

from players.names.index import look_up
from players.names.words import Word

SHORTEST_WORD, MOST_WORDS = 3, 4
# The index is read at each beginning of a word, and at each slip within its first letters.
LONGEST_BEGINNING, FIRST_LETTERS, ROWS_AT_EACH = 10, 4, 30
LETTERS_TO_A_SLIP, MOST_SLIPS = 4, 2
LEAST_LIKENESS = 0.6


class Near(NamedTuple):
    """These sort the nearest first. `is_slip` if each typed word is within a slip or two of one of the name's."""

    distance: float
    is_slip: bool
    key: str
    player: int


def near_names(words: Sequence[Word]) -> list[Near]:
    """Withheld players are among them."""
    sounds = [word.sound for word in words[:MOST_WORDS] if word.plain.isalpha() and len(word.sound) >= SHORTEST_WORD]
    rows = look_up({prefix for sound in sounds for prefix in _beginnings(sound)}, ROWS_AT_EACH) if sounds else []
    found = []
    for key, player in {(key, player) for _prefix, key, player in rows}:
        likeness = [max(OSA.normalized_similarity(sound, other) for other in key.split()) for sound in sounds]
        if max(likeness) >= LEAST_LIKENESS:
            is_slip = all(_is_slip_for_one_of(word.sound, key.split()) for word in words)
            found.append(Near(-sum(one**2 for one in likeness), is_slip, key, player))
    return sorted(found)


def _is_slip_for_one_of(sound: str, others: list[str]) -> bool:
    slips = min(len(sound) // LETTERS_TO_A_SLIP, MOST_SLIPS)
    return any(other.startswith(sound) or OSA.distance(sound, other) <= slips for other in others)


def _beginnings(sound: str) -> Iterator[str]:
    yield from (sound[:length] for length in range(2, LONGEST_BEGINNING))
    start = sound[: FIRST_LETTERS + 1]
    for place in range(min(len(start), FIRST_LETTERS)):
        yield start[:place] + start[place + 1 :]
        yield start[:place] + start[place : place + 2][::-1] + start[place + 2 :]
        for letter in ascii_lowercase:
            yield start[:place] + letter + start[place:-1]
            yield start[:place] + letter + start[place + 1 :]
