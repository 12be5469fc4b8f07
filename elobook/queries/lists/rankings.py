"""Saved rankings, and where one player stands in the usual ones."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from django.db.models import F, QuerySet
from django.utils.translation import gettext as _

from elobook.queries.careers.career import career_of
from elobook.queries.lists.census import census
from elobook.queries.lists.filters import Filters, age_group
from elobook.queries.moment import Moment
from elobook.queries.standings import holding
from elobook.queries.values import Missing
from players.models import Player, Ranking, Sex
from tournaments.rates import Rate, RateName

Among = Literal["federation", "club", "age_group", "women"]


@dataclass
class SavedRanking:
    """`filters` are parameters of a list. The `slug` never changes."""

    slug: str
    name: str
    rate: RateName
    filters: dict[str, Any]


@dataclass
class Rank:
    """A place among so many active `players` on the list in force. `filters` give that list."""

    among: Among
    label: str
    place: int
    players: int
    filters: dict[str, Any]


def in_order() -> QuerySet[Ranking]:
    """Those of the home page first."""
    return Ranking.objects.order_by(F("home_position").asc(nulls_last=True), "name")


def saved_rankings(**only: Any) -> list[SavedRanking]:
    found: list[Any] = list(in_order().filter(**only))
    return [SavedRanking(one.slug, one.name, one.rate, one.filters) for one in found]


def find_ranking(slug: str) -> SavedRanking:
    if not (found := saved_rankings(slug=slug)):
        raise Missing(_("No ranking has this address."))
    return found[0]


def ranks_of(moment: Moment, player: Player, rate: Rate) -> list[Rank]:
    """An unrated or inactive player has no rank, and a foreigner has one in the club alone."""
    month = moment.current
    span = holding(career_of(moment, player).spans.get((player.pk, rate), ()), month)
    if not (month and span and span.rating and span.inactive_from > month):
        return []
    listed = census(moment, rate, month)
    own = Filters(federation=listed.own_code)
    groups: dict[Among, tuple[str, Filters]] = {}
    if not own.federation or player.federation in ("", own.federation):
        if own.federation:
            groups["federation"] = _("In the federation"), own
        if player.sex == Sex.FEMALE:
            groups["women"] = _("Among women"), replace(own, sex=Sex.FEMALE.value)
        if player.birth_year and (group := _age_group(month.date.year - player.birth_year, own)):
            groups["age_group"] = group
    if club := listed.club_of(player.pk):
        groups["club"] = _("In the club"), Filters(club=club)
    return [
        Rank(among, label, *listed.place(span.rating, filters), filters.chosen())
        for among, (label, filters) in groups.items()
    ]


def _age_group(age: int, own: Filters) -> tuple[str, Filters] | None:
    lowest, highest = age_group(age)
    if highest:
        return _("Under %(age)s") % {"age": highest}, replace(own, max_age=highest)
    return (f"{lowest}+", replace(own, min_age=lowest)) if lowest else None
