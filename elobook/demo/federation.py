"""What a federation keeps beside its ratings: licences, national titles, FIDE's figures and rankings."""

import datetime
from collections.abc import Iterator
from random import Random

from elobook.demo.members import FEDERATION
from elobook.demo.people import CLUBS, LISTS, Person
from elobook.formats.lists.listed import ListedPlayer, ListedRating, PlayerList
from elobook.operations.lists.fide import import_fide
from elobook.operations.lists.run import ListOptions, import_list
from elobook.operations.rankings import save_ranking
from ledger.audit import Actor
from players.federation import save_federation
from players.models import Federation, Ranking
from ratings.rules.months import list_date
from tournaments.rates import Rate

# Shares of the members: who play under FIDE's flag, and who in a year forget to pay or change club.
FOREIGN, FORGETFUL, MOVING = 0.08, 0.03, 0.03
# Each with the strength that earns it, and the years that it lasts.
NATIONAL_TITLES = (("NM", 2200, None), ("Category I", 2000, 2))
FIDE_RATED_FROM = 1950
# Longer than any of FIDE's, so that none is a real person's.
FIRST_FIDE_ID = 9_000_000_000
RANKINGS = {
    "Top players": {"federation": FEDERATION},
    "Most improved": {"federation": FEDERATION, "min_games": 10, "sort": "gain"},
    "Women": {"federation": FEDERATION, "sex": "F", "licensed": "true"},
    "Juniors with ten games": {"federation": FEDERATION, "max_age": 18, "min_games": 10},
}


def run_the_federation(chance: Random, people: list[Person], opening: int, by: Actor) -> None:
    save_federation(Federation(pk=1, name="Demo Chess Federation", code=FEDERATION), by)
    foreigners = {person for person in people if chance.random() < FOREIGN}
    for elapsed in range(0, LISTS, 12):
        day = list_date(opening + elapsed)
        rows = list(_paid_up(chance, people, foreigners, elapsed, day))
        import_list(PlayerList(rows), ListOptions(as_of=day, complete=True), by)
    import_fide(_fides_list(chance, people), opening + LISTS, None, by, "demo")
    for position, (name, filters) in enumerate(RANKINGS.items(), 1):
        save_ranking(Ranking(name=name, rate=Rate.STANDARD.slug, filters=filters, home_position=position), by)


def _paid_up(
    chance: Random, people: list[Person], foreigners: set[Person], elapsed: int, day: datetime.date
) -> Iterator[ListedPlayer]:
    """A year's complete member file. `elapsed` counts the lists since the opening one."""
    for line, person in enumerate(people, 1):
        if elapsed >= person.plays.stop or person.plays.start > elapsed + 12 or chance.random() < FORGETFUL:
            continue
        row = ListedPlayer(line, person.id, person.name, federation="FID" if person in foreigners else "")
        if elapsed and chance.random() < MOVING:
            row = row._replace(
                club=chance.choice(list(CLUBS)), club_since=day - datetime.timedelta(chance.randrange(90))
            )
        if person.strength[elapsed] >= FIDE_RATED_FROM:
            row = row._replace(fide_id=FIRST_FIDE_ID + int(person.id))
        earned = [(name, years) for name, strength, years in NATIONAL_TITLES if person.strength[elapsed] >= strength]
        if earned:
            name, years = earned[0]
            last_day = day.replace(year=day.year + years) if years else None
            row = row._replace(national_title=name, national_title_until=last_day)
        yield row


def _fides_list(chance: Random, people: list[Person]) -> PlayerList:
    rows = [
        ListedPlayer(
            line,
            name=person.name,
            fide_id=FIRST_FIDE_ID + int(person.id),
            ratings=(ListedRating(round(chance.gauss(person.strength[LISTS], 30))),),
        )
        for line, person in enumerate(people, 1)
    ]
    return PlayerList(rows, rates=(Rate.STANDARD,), is_fide=True)
