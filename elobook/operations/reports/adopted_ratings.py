"""The ratings that an import's players start from, and what a report's own ratings say to them."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from elobook.operations.reports.newcomers import Newcomers, newcomer_key
from elobook.operations.reports.values import Options, Section
from ledger.models import Position
from players.models import Player
from ratings.models import CURRENT, OpeningRating, Standing
from ratings.months import Month
from ratings.rules.months import NEVER, month_of
from ratings.storage.rulebook import opening_month, read_rulebook
from tournaments.findings import gettext_noop
from tournaments.limits import HIGHEST_RATING, LOWEST_RATING
from tournaments.rates import Rate


class StartLists:
    def __init__(self, position: Position) -> None:
        self._published, self.opening = position.published, opening_month(position)
        self._rulebook = read_rulebook(self.opening)

    def ratings(self, players: Collection[int], rate: int, month: int = NEVER) -> dict[int, int]:
        """On this month's list, or on the newest if that is yet to come. A standard rating stands in for any other."""
        rates, month = {Rate.STANDARD.value, rate}, max(month, self.opening or 0)
        openings = OpeningRating.objects.filter(player__pk__among=players, rate__in=rates, month__lte=month)
        rows = list(openings.filter(month__gt=self._published or 0).values_list("rate", "month", "player", "rating"))
        if self._published:
            month = min(month, self._published)
            standings = Standing.objects.filter(player__pk__among=players, series__in=rates, revision_to=CURRENT)
            # The rest is tested here, so that the planner keeps to the index of players.
            found = standings.filter(month_to__gt=month).values_list("series", "month_from", "player", "rating")
            rows += [row for row in found if row[1] <= month]
        return {player: rating for _rate, _month, player, rating in sorted(rows) if rating}

    def weigh(self, sections: Sequence[Section]) -> None:
        """Set `start_ratings`, and warn where ratings are not as the sender may think."""
        by_list = defaultdict(list)
        earliest = min((self._start_list(section) for section in sections), default=0)
        # Later tournaments of an import start from ratings that its earlier ones have yet to give.
        last_known = max(self._published or self.opening or 0, earliest)
        for section in sections:
            if (month := self._start_list(section)) <= last_known:
                by_list[section.tournament.rate, month].append(section)
        for (rate, month), group in by_list.items():
            ratings = self.ratings({key for section in group for key in section.keys if key > 0}, rate, month)
            for section in group:
                section.start_ratings = {key: ratings[key] for key in section.keys if key in ratings}
                _compare_ratings(section)
                is_known = month <= self._rulebook.calendar.list_after(self._published or self.opening or NEVER)
                is_first = section.was_announced or not section.stored
                if is_known and is_first and not (section.start_ratings or section.adopted or section.unsettled):
                    rules = self._rulebook.at(month_of(section.tournament.start))
                    _warn_of_unrated(section, has_starting_rating=bool(rules.starting_rating))
        for section in sections:
            self._warn_of_history(section)

    def _start_list(self, section: Section) -> int:
        return self._rulebook.calendar.list_in_force(month_of(section.tournament.start))

    def _warn_of_history(self, section: Section) -> None:
        if self.opening and self._rulebook.calendar.first_list_for(section.tournament.end) <= self.opening:
            template = gettext_noop(
                "No game of “%(name)s” will count: it ended before the registry's opening list, %(month)s. "
                "It is kept as history."
            )
            name = section.tournament.name
            section.findings.warn(section.reported.line, template, name=name, month=Month(self.opening).name)


def adopt(sections: Sequence[Section], newcomers: Newcomers, options: Options) -> None:
    stated = [
        (section, key, player, rating)
        for section in sections
        for key, player in zip(section.keys, section.reported.players, strict=True)
        if (rating := player.rating or player.national_rating) and LOWEST_RATING <= rating <= HIGHEST_RATING
    ]
    registered = Player.objects.filter(pk__among={key for _, key, _, _ in stated if key > 0}, is_guest=True)
    guests = {*registered.values_list("pk", flat=True)}
    guests.update(newcomer_key(at) for at, one in enumerate(newcomers.details) if one.is_guest)
    template = gettext_noop(
        "%(name)s is a guest, and plays unrated unless the report's rating, %(rating)s, is adopted."
    )
    for section, key, player, rating in stated:
        if options.adopt_ratings or (options.adopt_guests_ratings and key in guests):
            section.adopted.setdefault(key, rating)
        elif key in guests:
            section.findings.warn(player.line, template, name=player.name, rating=rating)


def _compare_ratings(section: Section) -> None:
    template = gettext_noop(
        "%(name)s has %(stated)s in the report but %(rating)s in the registry, whose rating is used."
    )
    for key, player in zip(section.keys, section.reported.players, strict=True):
        # A report's other rating is FIDE's, which is expected to differ from ours.
        stated, rating = player.national_rating, section.start_ratings.get(key)
        if stated and rating and rating not in (stated, player.rating):
            section.findings.warn(player.line, template, name=player.name, stated=stated, rating=rating)


def _warn_of_unrated(section: Section, *, has_starting_rating: bool) -> None:
    if not has_starting_rating:
        template = gettext_noop(
            "No game of “%(name)s” will count, because none of its players has a rating. "
            "Adopt the report's ratings, or set a starting rating in the house rules."
        )
        section.findings.warn(section.reported.line, template, name=section.tournament.name)
