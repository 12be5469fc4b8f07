"""The demo's members and opening ratings, as the plain value that a list's reader gives."""

from random import Random

from elobook.demo.people import CLUBS, Person
from elobook.formats.lists.listed import UNRATED, ListedPlayer, ListedRating, PlayerList
from ratings.rules.arithmetic import LIFTED_UNDER, TITLE_MARKS
from ratings.rules.editions import FIDE, Rulebook
from tournaments.rates import Rate

FEDERATION = "DEM"
# Of the founders, the share who have a rating.
RATED = {Rate.STANDARD: 0.92, Rate.RAPID: 0.6, Rate.BLITZ: 0.45}
JUNIORS_LAG = 60
LIFT = next(rules.since for rules in FIDE if rules.lifts_ratings)


def member_list(chance: Random, people: list[Person], opening: int) -> PlayerList:
    rows = [
        ListedPlayer(
            line,
            person.id,
            person.name,
            person.sex,
            person.birth_year,
            federation=FEDERATION,
            club=person.club,
            club_code=str(101 + list(CLUBS).index(person.club)),
            region=CLUBS[person.club],
            title=_title(person),
            ratings=tuple(_opening_rating(chance, person, rate, opening) for rate in Rate),
        )
        for line, person in enumerate(people, 1)
    ]
    return PlayerList(rows, rates=tuple(Rate))


def _title(person: Person) -> str:
    open_to = [title for title in TITLE_MARKS if person.sex == "F" or not title.startswith("W")]
    return max(
        (title for title in open_to if person.strength[0] >= TITLE_MARKS[title]),
        key=TITLE_MARKS.__getitem__,
        default="",
    )


def _opening_rating(chance: Random, person: Person, rate: Rate, opening: int) -> ListedRating:
    rules = Rulebook().at(opening)
    if person.plays.start or chance.random() > RATED[rate]:
        return UNRATED
    rating = chance.gauss(person.strength[0] + person.speed * (rate != Rate.STANDARD), 40)
    if opening // 12 - person.birth_year <= rules.junior_age:
        rating -= JUNIORS_LAG
    if opening < LIFT and rating < LIFTED_UNDER:  # too low by just what the lift will make good
        rating = LIFTED_UNDER - (LIFTED_UNDER - rating) / 0.6
    return ListedRating(round(rating)) if rating >= rules.floor else UNRATED
