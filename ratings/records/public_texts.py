"""Keeping withheld names and birthdays out of the free text that the public reads. The audit log keeps it whole."""

import datetime
from collections import defaultdict
from collections.abc import Collection, Iterable

from django.db.models import Count, QuerySet

from ledger import audit
from ledger.audit import Actor
from ledger.models import AuditEntry
from players.models import Player
from ratings.records.mentions import Mentions
from tournaments.models import Entry, Tournament


def public_reason(reason: str, *, changed: Collection[int] = (), rerated: Iterable[int] = ()) -> str:
    """For a correction that has changed some players' records, and the figures of others."""
    withheld = _names(Player.objects.filter(is_withheld=True, is_erased=False))
    concerned = [name for key in withheld.keys() & {*changed, *rerated} for name in withheld[key]]
    reason = Mentions(name for names in withheld.values() for name in names).removed_from(reason)
    # Other birthdays are left alone: a gap in place of a game's date would give one away.
    birthdays = _birthdays(changed) if any(map(str.isdigit, reason)) else ()
    return Mentions(concerned, birthdays).removed_from(reason, is_about_them=True)


def clear_tournaments(keys: Collection[int], by: Actor) -> None:
    """Take its withheld players out of each tournament's name and chief arbiter."""
    entries = Entry.objects.filter(tournament__pk__among=keys, player__is_withheld=True, player__is_erased=False)
    entrants = defaultdict(list)
    for tournament, player in entries.values_list("tournament", "player"):
        entrants[tournament].append(player)
    if not entrants:
        return
    withheld = _names(Player.objects.filter(pk__among={key for some in entrants.values() for key in some}))
    for one in Tournament.objects.filter(pk__among=entrants.keys()).annotate(players=Count("entries")):
        mentions = Mentions(name for key in entrants[one.pk] for name in withheld[key])
        # A match is named by surnames alone. In another tournament's name, a surname may be a town.
        cleared = mentions.removed_from(one.name, is_about_them=one.players == 2), mentions.removed_from(one.arbiter)
        if cleared != (one.name, one.arbiter):
            one.name, one.arbiter = (text[: Tournament._meta.get_field("name").max_length] for text in cleared)
            audit.save(by, "change", one)


def _names(players: QuerySet[Player]) -> dict[int, set[str]]:
    """Present and former."""
    names: dict[int, set[str]] = defaultdict(set)
    for key, *spellings in players.values_list("pk", "name", "former_names__name"):
        names[key].update(filter(None, spellings))
    return names


def _birthdays(keys: Collection[int]) -> set[datetime.date]:
    """Former ones too, since a wrong year goes with the right day."""
    logged = AuditEntry.objects.filter(kind="player", record__among=keys).values_list("before", "after")
    stated = {side.get("birth_date") for sides in logged for side in sides if side}
    return {datetime.date.fromisoformat(text) for text in stated if text and text[0].isdigit()}
