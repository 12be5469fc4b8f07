"""The demo's players. Each has a hidden strength for every month, which decides results and is never stored."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, product
from random import Random

from ratings.rules.months import list_date

LISTS = 36
FOUNDERS, NEWCOMERS = 270, 90
GUESTS_RATING = 2460
CLUBS = {
    "Ivory Tower": "North",
    "Long Diagonal": "North",
    "Knights of the Rim": "North",
    "Open File": "Coast",
    "Café En Passant": "Coast",
    "Perpetual Check": "Coast",
    "Белая ладья": "Highlands",
    "Poisoned Pawn": "Highlands",
    "Back Rank": "Highlands",
    "Royal Fork": "Capital",
    "Seventh Rank": "Capital",
    "Quiet Move": "Capital",
}
# Every surname is made of a chess word, so that nobody is taken for a real person.
_STEMS = ("Rook", "Pawn", "Gambit", "Castling", "Tempo", "Stalemate", "Skewer", "Zugzwang", "Endgame", "Blitz", "Fork")
_ENDINGS = ("sby", "worth", "ford", "berg", "dottle", "ini")
_ACCENTED = ("Échecmat", "Läuferzug", "Peónez", "Věžníček", "Bondetræk", "Futólépés", "Şahmatçı", "Roszadówna")
_CYRILLIC = ("Цугцвангов", "Гамбитов", "Рокировкин", "Эндшпилев", "Цейтнотов", "Патов")
_GIVEN = {
    "F": ("Ada", "Beatriz", "Chloé", "Freya", "Hana", "Ingrid", "Leila", "Maja", "Noor", "Priya", "Tamsin", "Zoë"),
    "M": ("Arlo", "Björn", "Caspar", "Dmitri", "Emeka", "Felix", "Hugo", "José", "Kenji", "Omar", "Rafał", "Tobias"),
}
_GIVEN_CYRILLIC = {"F": ("Анна", "Вера", "Дарья", "Юлия"), "M": ("Борис", "Иван", "Пётр", "Тимур", "Фёдор")}


@dataclass(eq=False)
class Person:
    id: str
    name: str
    sex: str
    birth_year: int
    club: str
    # In lists after the opening one: when the person plays, and how well.
    plays: range
    strength: Sequence[float]
    keenness: float
    # How much better the person is at rapid and blitz.
    speed: float


def make_people(chance: Random, opening: int) -> list[Person]:
    names, people = _names(chance), []
    for number, (name, sex) in enumerate(names[: FOUNDERS + NEWCOMERS]):
        joins = 0 if number < FOUNDERS else chance.randint(1, LISTS)
        is_junior = chance.random() < (0.7 if joins else 0.22)
        age = chance.randint(8, 13 if joins else 17) if is_junior else int(chance.triangular(19, 80, 35))
        club = chance.randrange(len(CLUBS))
        if is_junior:
            strength = chance.gauss(1240 + 27 * age, 90)
        else:
            strength = 1370 + 12 * club + chance.gammavariate(3, 80 if joins else 145) - 3 * max(age - 50, 0)
        talent = chance.uniform(3, 13)
        steps = (
            chance.gauss(_growth(age + (month - joins) / 12, talent), 11) * (month > joins)
            for month in range(LISTS + 2)
        )
        people.append(
            Person(
                id=str(1001 + number),
                name=name,
                sex=sex,
                birth_year=list_date(opening + joins).year - age,
                club=list(CLUBS)[club],
                plays=range(joins, joins + chance.randint(4, 24) if chance.random() < 0.15 else LISTS + 2),
                strength=list(accumulate(steps, initial=min(strength, chance.gauss(2500, 50)))),
                keenness=chance.lognormvariate(0, 0.6),
                speed=chance.gauss(0, 50),
            )
        )
    return people


def make_guest(opening: int) -> Person:
    """A strong visitor, who plays on the rating of another federation."""
    plays, strength = range(LISTS + 2), [GUESTS_RATING] * (LISTS + 2)
    return Person("G1", "Visitorovich, Ivo", "M", list_date(opening).year - 30, "", plays, strength, 1, 0)


def _growth(age: float, talent: float) -> float:
    return talent if age < 19 else -1 if age > 55 else 0


def _names(chance: Random) -> list[tuple[str, str]]:
    """Different names, each with its sex. About a quarter are women's."""
    surnames = [stem + ending for stem, ending in product(_STEMS, _ENDINGS)] + list(_ACCENTED)
    names = []
    for sex, each in (("F", 1), ("M", 4)):
        names += [(f"{surname}, {given}", sex) for surname in surnames for given in chance.sample(_GIVEN[sex], each)]
        ending = "а" if sex == "F" else ""
        names += [
            (f"{surname}{ending}, {given}", sex)
            for surname in _CYRILLIC
            for given in chance.sample(_GIVEN_CYRILLIC[sex], min(each + 1, 3))
        ]
    chance.shuffle(names)
    return names
