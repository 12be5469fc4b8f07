"""Rates of play. The numbers are stored, so they never change."""

from enum import IntEnum
from typing import Literal, cast


class Rate(IntEnum):
    STANDARD = 0
    RAPID = 1
    BLITZ = 2

    @property
    def slug(self) -> str:
        return self.name.lower()


RATES_BY_SLUG = {rate.slug: rate for rate in Rate}


def rate_for(minutes: int) -> Rate | None:
    """The rate of play of a game in which each side has this long for 60 moves (B.02 1.1, RB 1.1)."""
    if minutes >= 60:
        return Rate.STANDARD
    if minutes > 10:
        return Rate.RAPID
    return Rate.BLITZ if minutes > 3 else None


_SPELLINGS = {
    Rate.STANDARD: ("standard", "std", "classical", "classic", "стандарт", "классика", "классические", "шахматы"),
    Rate.RAPID: ("rapid", "rpd", "rapidplay", "рапид", "быстрые"),
    Rate.BLITZ: ("blitz", "blz", "блиц"),
}


def parse_rate(text: str) -> Rate | None:
    """None for an empty text; ValueError for an unknown one."""
    word = text.strip(" .\t").lower().removesuffix(" chess").removesuffix(" шахматы")
    for rate, spellings in _SPELLINGS.items():
        if word in spellings:
            return rate
    if word:
        raise ValueError(text)
    return None


RateName = Literal["standard", "rapid", "blitz"]
RATE_SLUGS = cast(tuple[RateName, ...], tuple(rate.slug for rate in Rate))
