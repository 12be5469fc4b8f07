"""Three years of the demo's tournaments, as the plain values that a report's reader gives."""

import datetime
from collections.abc import Callable, Iterator
from random import Random

from elobook.demo.people import CLUBS, GUESTS_RATING, LISTS, Person, make_guest
from elobook.demo.playing import Hall, all_play_all
from elobook.formats.reports.report import ReportedPlayer, ReportedTournament
from ratings.rules.months import list_date, month_of
from tournaments.rates import Rate

TOWNS = ("Rookhaven", "Pawnbridge", "Bishopsmoor", "Castlemate", "Knightsford", "Queenside Bay")
TIME_CONTROLS = {Rate.STANDARD: "90+30", Rate.RAPID: "15+10", Rate.BLITZ: "3+2"}
TEAMS, BOARDS, FIRST_LEAGUE_MONTH = 8, 4, 10
PROMOTIONS = 0.2
ARBITER = "Flagfall, Demo"


class Calendar:
    def __init__(self, chance: Random, people: list[Person], today: datetime.date) -> None:
        self.chance, self.people, self.today, self.opening = chance, people, today, month_of(today) - LISTS
        self.guest = make_guest(self.opening)

    def finished(self) -> Iterator[ReportedTournament]:
        for month in range(self.opening, self.opening + LISTS + 1):
            yield from (each for each in self._month(month) if each.end and each.end < self.today)
            if list_date(month).month == FIRST_LEAGUE_MONTH and self._saturday(month, 3) < self.today:
                yield self._league(month)

    def _month(self, month: int) -> Iterator[ReportedTournament]:
        year, town, first = month // 12, TOWNS[month % len(TOWNS)], self._saturday(month, 0)
        season = "Spring" if month % 12 < 6 else "Autumn"
        day, week, size = datetime.timedelta(1), datetime.timedelta(7), self.chance.randint
        yield self.swiss(f"{town} {season} Open {year}", town, first, 3, 7, self.field(month, size(46, 72)))
        field = self.field(month, size(28, 44))
        yield self.swiss(f"{town} {season} Rapid {year}", town, first + week, 1, 7, field, Rate.RAPID)
        if month % 2:
            field = self.field(month, size(22, 32))
            yield self.swiss(f"{town} {season} Blitz {year}", town, first + 2 * week, 1, 9, field, Rate.BLITZ)
            club = list(CLUBS)[(month // 2) % len(CLUBS)]
            field = self._members(month, club, 8)
            yield self._round_robin(f"{club} Championship {year}", town, first + 2 * week + day, field)
        elif month % 6:
            field = self.field(month, size(24, 34), lambda person: year - person.birth_year <= 18)
            yield self.swiss(f"{town} {season} Junior Cup {year}", town, first + 2 * week, 2, 5, field)
        else:
            name = f"National Championship {year}" if month % 12 else f"{town} Masters {year}"
            guests = [] if month % 12 else [self.guest]
            field = guests + self.field(month, len(self.people))
            yield self._round_robin(name, town, first + week + day, field[:10])

    def _saturday(self, month: int, weeks_on: int) -> datetime.date:
        first = list_date(month)
        return first + datetime.timedelta((5 - first.weekday()) % 7 + 7 * weeks_on)

    def _elapsed(self, day: datetime.date) -> int:
        return month_of(day) - self.opening

    def field(self, month: int, size: int, admits: Callable[[Person], bool] = lambda person: True) -> list[Person]:
        """The keener a player, the likelier to enter. Strongest first."""
        elapsed = month - self.opening
        able = [person for person in self.people if elapsed in person.plays and admits(person)]
        entered = sorted(able, key=lambda person: self.chance.expovariate(person.keenness))[:size]
        return sorted(entered, key=lambda person: self.chance.gauss(-person.strength[elapsed], 50))

    def _members(self, month: int, club: str, size: int) -> list[Person]:
        return self.field(month, size, lambda person: person.club == club)

    def swiss(
        self,
        name: str,
        place: str,
        start: datetime.date,
        days: int,
        rounds: int,
        field: list[Person],
        rate: Rate = Rate.STANDARD,
    ) -> ReportedTournament:
        hall = Hall(self.chance, field, rate)
        for number in range(rounds):
            hall.play(
                number + 1,
                start + datetime.timedelta(number * days // rounds),
                self._elapsed(start),
                hall.swiss_pairs(),
            )
        return _report(name, place, start, start + datetime.timedelta(days - 1), hall)

    def _round_robin(self, name: str, place: str, start: datetime.date, field: list[Person]) -> ReportedTournament:
        hall, day = Hall(self.chance, field, Rate.STANDARD), start
        for number, pairs in enumerate(all_play_all(len(hall.field))):
            hall.play(number + 1, day := start + datetime.timedelta(number), self._elapsed(start), pairs)
        return _report(name, place, start, day, hall)

    def _league(self, month: int) -> ReportedTournament:
        """A round a month, in two divisions. The season in progress has the rounds played so far."""
        clubs = list(CLUBS)[-TEAMS:]
        squads = [self._members(month, club, 2 * BOARDS) for club in clubs]
        hall = Hall(self.chance, [person for squad in squads for person in squad], Rate.STANDARD)
        days = [self._saturday(month + number, 3) for number in range(TEAMS - 1)]
        for number, (day, matches) in enumerate(zip(days, all_play_all(TEAMS), strict=True), 1):
            line_ups = [self._line_up([*map(hall.field.index, squad)]) for squad in squads]
            if day >= self.today:
                continue
            for suffix, first in (("", 0), (" B", BOARDS)):
                for match in matches:
                    sides = [(clubs[team] + suffix, line_ups[team][first : first + BOARDS]) for team in match]
                    hall.play_match(number, day, self._elapsed(day), sides)
        league = _report(f"National League {days[0].year}/{days[-1].year % 100:02}", "", days[0], days[-1], hall)
        league.organiser = "Demo League Committee"
        return league

    def _line_up(self, squad: list[int]) -> list[int]:
        """Now and then the best of the second team plays for the first."""
        if self.chance.random() < PROMOTIONS and len(squad) > BOARDS:
            squad[BOARDS - 1], squad[BOARDS] = squad[BOARDS], squad[BOARDS - 1]
        return squad


def _report(name: str, place: str, start: datetime.date, end: datetime.date, hall: Hall) -> ReportedTournament:
    return ReportedTournament(
        name=name,
        place=place,
        start=start,
        end=end,
        arbiter=ARBITER,
        organiser=place and f"{place} Chess Society",
        time_control=TIME_CONTROLS[hall.rate],
        rate=hall.rate,
        players=[
            ReportedPlayer(0, person.name, national_id=person.id, rating=None if person.club else GUESTS_RATING)
            for person in hall.field
        ],
        games=hall.games,
    )
