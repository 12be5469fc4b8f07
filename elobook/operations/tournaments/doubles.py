"""Games that the registry holds twice: found by the test that a report has to pass, and put before an officer."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

from django.db.models import Count
from django.utils.translation import gettext as _

from ledger import audit
from ledger.audit import Actor, Change
from ledger.writing import Refused, writing
from tournaments.games import Pairing, spell_game
from tournaments.like_games import (
    Overlap,
    Results,
    find_overlaps,
    read_results,
    standing_results,
    stored_like,
)
from tournaments.models import Game, KeptApart, Tournament
from tournaments.validation import require_officer

# A date that was corrected seldom moves further, and a rematch with the same colours seldom comes sooner.
NEAR = datetime.timedelta(days=6)
MOST_NAMED = 10
# In one search, which then takes about two seconds and 250 MB.
MOST_GAMES = 400_000


class Double(NamedTuple):
    """`copy` is the smaller or later of two tournaments. It is `original` too if one tournament holds both games."""

    copy: Results
    original: Results
    # Those of the copy's games that the original has too.
    games: list[Pairing]
    # Whether a report like the copy would be stopped.
    is_whole: bool

    @property
    def keys(self) -> tuple[int, int]:
        one, other = sorted((self.copy.tournament.pk, self.original.tournament.pk))
        return one, other


def overlaps_of(tournament: Tournament) -> list[tuple[Overlap, list[str]]]:
    """The other tournaments that have games like its own, each with the first few of those in words."""
    own = read_results(standing_results().filter(tournament=tournament))
    overlaps = list(find_overlaps(own, stored_like(own, but_for=[tournament.pk])))
    names = dict(tournament.entries.values_list("player", "player__name")) if overlaps else {}
    return [(one, [spell_game(game, names) for game in one.games[:MOST_NAMED]]) for one in overlaps]


def years_to_search(last: int) -> tuple[range, bool]:
    """As many years up to this one as one search can take, and whether there are earlier ones."""
    sizes, by_year = dict(Game.objects.values_list("tournament").annotate(Count("pk"))), Counter[int]()
    for key, start in Tournament.objects.filter(pk__among=sizes, start__year__lte=last).values_list("pk", "start"):
        by_year[start.year] += sizes[key]
    counts = sorted(by_year.items(), reverse=True)
    totals = accumulate(games for _year, games in counts)
    # Two searches share a year, so that no double falls between them.
    taken = max(2, sum(total <= MOST_GAMES for total in totals))
    first = min((year for year, _games in counts[:taken]), default=last)
    return range(first, last + 1), len(counts) > taken


def stored_doubles(years: range) -> tuple[list[Double], list[Double]]:
    """Those to look at, whole tournaments and then the newest first; and those that an officer has kept apart."""
    tournaments = Tournament.objects.filter(start__year__gte=years[0], start__year__lte=years[-1])
    stored = read_results(standing_results().filter(tournament__in=tournaments))
    found = [*map(_between, find_overlaps(stored)), *(Double(one, one, [*_redated(one)], False) for one in stored)]
    found = [one for one in found if any(game.result is not None and game.result.is_played for game in one.games)]
    found.sort(key=lambda one: (one.is_whole, one.copy.tournament.start), reverse=True)
    seen = {(one, other): games for one, other, games in KeptApart.objects.values_list("one", "other", "games")}
    waiting, kept_apart = list[Double](), list[Double]()
    for double in found:
        (kept_apart if len(double.games) <= seen.get(double.keys, 0) else waiting).append(double)
    return waiting, kept_apart


def _between(overlap: Overlap) -> Double:
    one, other = overlap.one, overlap.other
    if overlap.is_double:
        smaller, larger = sorted((one, other), key=lambda results: results.size)
        return Double(smaller, larger, overlap.games, True)
    days = defaultdict(list)
    for game in other.games:
        days[game.likeness].append(_days(game, other.tournament))
    # Two who meet in a season's league and in a weekend's open have mostly met on different days.
    games = []
    for game in overlap.games:
        first, last = _days(game, one.tournament)
        if any(start <= last and first <= end for start, end in days[game.likeness]):
            games.append(game)
    return Double(one, other, games, False)


def _days(game: Pairing, tournament: Tournament) -> tuple[datetime.date, datetime.date]:
    return game.date or tournament.start, game.date or tournament.end


def _redated(results: Results) -> Iterator[Pairing]:
    """A sheet without rounds may have come again with a date filled in or corrected."""
    alike = defaultdict(list)
    for game in results.games:
        if game.round is None:
            alike[game.white, game.black, game.result].append(game)
    for games in alike.values():
        for first, second in pairwise(sorted(games, key=lambda game: game.date or datetime.date.min)):
            if second.date and first.date != second.date and (not first.date or second.date - first.date <= NEAR):
                yield first


def keep_apart(one: int, other: int, games: int, by: Actor) -> None:
    """So many like games of these tournaments are different games. More of them bring the pair back."""
    require_officer(by)
    with writing():
        if Tournament.objects.filter(pk__in=(one, other)).count() < len({one, other}):
            raise Refused(_("One of these tournaments has been deleted."))
        KeptApart.objects.update_or_create(one_id=one, other_id=other, defaults={"games": games})
        audit.log(by, "keep apart", Tournament, [Change(one, {}, {"other_tournament": other, "games": games})])
