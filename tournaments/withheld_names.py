"""Keeping withheld names and birthdays out of the free text that the public reads. The audit log keeps it whole."""

import datetime
from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cache, lru_cache
from typing import Any

from django.db.models import Count, QuerySet, Value

from ledger import audit
from ledger.audit import Actor
from ledger.database import select
from ledger.models import AuditEntry
from players.models import FormerName, Player, RememberedChoice
from players.names.mentions import Mentions
from players.names.words import words_of
from tournaments.limits import MAX_TOURNAMENT_NAME
from tournaments.models import Entry, Tournament

# Lists of tournaments are searched by these, so they are cleared in the table. Other texts are cleared when read.
_SEARCHED = ("name", "place")


def withheld_mentions() -> Mentions:
    """Of everyone who is withheld, since one may be named as an arbiter, or by a tournament that others play in."""
    return _mentions_of(frozenset().union(*_withheld_names().values()))


def public_reason(reason: str, *, changed: Collection[int] = (), rerated: Iterable[int] = ()) -> str:
    """For a correction that has changed some players' records, and the figures of others."""
    withheld = _withheld_names()
    concerned = [name for key in withheld.keys() & {*changed, *rerated} for name in withheld[key]]
    reason = _mentions_of(frozenset().union(*withheld.values())).removed_from(reason)
    # Other birthdays are left alone: a gap in place of a game's date would give one away.
    birthdays = _birthdays(changed) if any(map(str.isdigit, reason)) else ()
    return Mentions(concerned, birthdays).removed_from(reason, is_about_them=True)


def clear_titles(tournaments: QuerySet[Tournament], by: Actor, mentions: Mentions | None = None) -> None:
    """Take whole withheld names out of these tournaments' names and places."""
    mentions = mentions or withheld_mentions()
    if mentions.is_empty:
        return
    rows = tournaments.values_list("pk", *_SEARCHED)
    naming = {text for text in {text for _key, *texts in rows for text in texts} if mentions.occur_in(text)}
    for one in Tournament.objects.filter(pk__among=[key for key, *texts in rows if naming.intersection(texts)]):
        _store(one, {name: mentions.removed_from(getattr(one, name)) for name in _SEARCHED}, by)


def clear_tournaments(keys: Collection[int], by: Actor) -> None:
    """A match is named by its players' surnames alone. In another tournament's name, a surname may be a town."""
    entries = Entry.objects.filter(tournament__pk__among=keys, player__is_withheld=True, player__is_erased=False)
    entrants = defaultdict(list)
    for tournament, player in entries.values_list("tournament", "player"):
        entrants[tournament].append(player)
    if not entrants:
        return
    withheld = names_of(Player.objects.filter(pk__among={key for some in entrants.values() for key in some}))
    for one in Tournament.objects.filter(pk__among=entrants.keys()).annotate(players=Count("entries")):
        mentions = Mentions(name for key in entrants[one.pk] for name in withheld[key])
        _store(one, {"name": mentions.removed_from(one.name, is_about_them=one.players == 2)}, by)


def names_of(players: QuerySet[Player]) -> dict[int, set[str]]:
    """Present and former, and the spellings that an officer has put on the player or on a record merged in."""
    return _by_player(_spellings(players))


def as_other_spelling(name: str) -> str:
    """One word in place of a longer name is taken for its surname."""
    return name if len(words_of(name)) > 1 else f"{name},"


def _spellings(players: QuerySet[Player]) -> QuerySet[Any, Any]:
    present = players.values_list("pk", "name", Value(True))
    others = (
        FormerName.objects.filter(player__in=players).values_list("player", "name", Value(False)),
        RememberedChoice.objects.filter(player__in=players).values_list("player", "name", Value(False)),
        RememberedChoice.objects.filter(player__merged_into__in=players).values_list(
            "player__merged_into", "name", Value(False)
        ),
    )
    return present.union(*others, all=True)


def _by_player(spellings: Iterable[tuple[Any, ...]]) -> dict[int, set[str]]:
    names: dict[int, set[str]] = defaultdict(set)
    for key, name, is_present in spellings:
        names[key].add(name if is_present else as_other_spelling(name))
    return names


def _withheld_names() -> dict[int, set[str]]:
    return _by_player(select(*_withheld_query()))


@cache
def _withheld_query() -> tuple[str, Any]:
    """Building it takes longer than running it, and a tournament's page does that."""
    # Asked for `merged_into=None`, SQLite walks that column's index, which holds every player.
    withheld = Player.objects.filter(is_withheld=True, is_erased=False).exclude(merged_into__gt=0)
    return _spellings(withheld).query.sql_with_params()


@lru_cache(maxsize=1)
def _mentions_of(names: frozenset[str]) -> Mentions:
    return Mentions(names)


def _store(tournament: Tournament, texts: dict[str, str], by: Actor) -> None:
    if any(getattr(tournament, name) != text for name, text in texts.items()):
        vars(tournament).update({name: text[:MAX_TOURNAMENT_NAME] for name, text in texts.items()})
        audit.save(by, "change", tournament)


def _birthdays(keys: Collection[int]) -> set[datetime.date]:
    """Former ones too, since a wrong year goes with the right day."""
    logged = AuditEntry.objects.filter(kind="player", record__among=keys).values_list("before", "after")
    stated = {side.get("birth_date") for sides in logged for side in sides if side}
    return {datetime.date.fromisoformat(text) for text in stated if text and text[0].isdigit()}
