"""Finding tournaments."""

import datetime
from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Count, Q, QuerySet
from django.utils.translation import gettext as _

from elobook.queries.cursors import page_by
from elobook.queries.moment import Moment
from elobook.queries.public_texts import public_texts
from elobook.queries.values import LARGEST_KEY, Missing, Page, Reason
from ledger.prefixes import containing
from tournaments.models import Entry, Status, Tournament
from tournaments.rates import RATE_SLUGS, Rate, RateName

STATUS_CODES = {status: status.name.lower() for status in Status}


@dataclass
class Summary:
    id: int
    name: str
    place: str | None
    start: datetime.date
    end: datetime.date
    rate: RateName
    status: Reason
    players: int


def find_tournament(key: int) -> Tournament:
    if 0 < key <= LARGEST_KEY and (found := Tournament.objects.filter(pk=key).first()):
        return found
    raise Missing(_("No tournament has the id %(id)s.") % {"id": key})


def tournament_page(
    moment: Moment,
    rate: Rate | None = None,
    status: str = "",
    search: str = "",
    after: str | None = None,
    size: int = 50,
) -> Page[Summary]:
    """The latest first day first. Withdrawn tournaments come only when asked for."""
    found = Tournament.objects.filter(status=status) if status else Tournament.objects.exclude(status=Status.WITHDRAWN)
    if rate is not None:
        found = found.filter(rate=rate)
    page = page_by(_found_in_public(moment, found, search), ("-start", "-pk"), after, size)
    return Page(summaries(moment, page), page.next)


def _found_in_public(moment: Moment, tournaments: QuerySet[Tournament], search: str) -> QuerySet[Tournament]:
    """A withheld name finds nothing, though the stored text has it."""
    found, public, by_hidden_words = tournaments.filter(mentions(search)), public_texts(moment), []
    for key, *texts in found.values_list("pk", "name", "place") if search else ():
        stored, shown = " ".join(texts).casefold(), " ".join(map(public, texts)).casefold()
        if shown != stored and not all(word.casefold() in shown for word in _words(search)):
            by_hidden_words.append(key)
    return found.exclude(pk__among=by_hidden_words) if by_hidden_words else found


def mentions(search: str) -> Q:
    """Each word, in the name or the place."""
    return Q(*(containing("name", word) | containing("place", word) for word in _words(search)))


def _words(search: str) -> list[str]:
    return search.replace("\0", " ").split()[:8]


def summaries(moment: Moment, found: Iterable[Tournament]) -> list[Summary]:
    tournaments, public = list(found), public_texts(moment)
    entries = Entry.objects.filter(tournament__pk__among=[tournament.pk for tournament in tournaments])
    players = dict(entries.values_list("tournament_id").annotate(players=Count("*")))
    statuses = {status.value: Reason(code, str(status.label)) for status, code in STATUS_CODES.items()}
    return [
        Summary(
            each.pk,
            public(each.name),
            public(each.place) or None,
            each.start,
            each.end,
            RATE_SLUGS[each.rate],
            statuses[each.status],
            players.get(each.pk, 0),
        )
        for each in tournaments
    ]
