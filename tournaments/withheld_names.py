"""Free text as the public reads it. What is stored stays whole, so a withheld name can always be shown again."""

import datetime
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache

from django.db.models import Count, Q, QuerySet

from ledger.models import AuditEntry
from players.models import FormerName, Mention, Player, RememberedChoice
from players.names.mentions import Mentions
from players.names.words import words_of
from tournaments.models import Entry, Tournament


@dataclass
class Identity:
    """All by which a text may point to one person."""

    records: set[int] = field(default_factory=set)
    names: set[str] = field(default_factory=set)
    birthdays: set[datetime.date] = field(default_factory=set)
    fide_ids: set[int] = field(default_factory=set)
    national_ids: set[str] = field(default_factory=set)

    def add_spelling(self, name: str) -> None:
        """One word in place of a longer name is taken for its surname."""
        if name not in self.names and words_of(name):
            self.names.add(name if len(words_of(name)) > 1 else f"{name},")

    def mentions(self) -> Mentions:
        return Mentions(self.names, self.birthdays, self.fide_ids, self.national_ids)


def identities(people: Collection[int]) -> dict[int, Identity]:
    """With the records merged in, former names, and the spellings that an officer has put on them."""
    found = {key: Identity() for key in people}
    by_record = {}
    for record in Player.objects.filter(Q(pk__among=people) | Q(merged_into__pk__among=people)) if people else ():
        identity = by_record[record.pk] = found[record.merged_into_id or record.pk]
        identity.records.add(record.pk)
        identity.national_ids.add(record.national_id)
        identity.birthdays.update(filter(None, [record.birth_date]))
        identity.fide_ids.update(filter(None, [record.fide_id]))
        if not record.merged_into_id:  # the others' names are among its former ones
            identity.names.add(record.name)
    for model in (FormerName, RememberedChoice) if by_record else ():
        for key, name in model._default_manager.filter(player__pk__among=by_record).values_list("player", "name"):
            by_record[key].add_spelling(name)
    return found


class PublicTexts:
    """Call it with a stored text. It knows everyone who is withheld, since a text may name one who did not play."""

    def __init__(self, *, for_player: int | None = None) -> None:
        """A player may read their own name."""
        self._withheld = identities(set(_withheld().values_list("pk", flat=True)) - {for_player})
        person_of = {record: key for key, identity in self._withheld.items() for record in identity.records}
        self._verdicts: dict[str, dict[int, bool]] = defaultdict(dict)
        for mention in Mention.objects.filter(player__pk__among=person_of).order_by("is_theirs") if person_of else ():
            self._verdicts[mention.text][person_of[mention.player_id]] = mention.is_theirs
        self._of_one = cache(lambda key: self._withheld[key].mentions())
        self._of_all_but = cache(self._mentions_without)

    def __call__(self, text: str) -> str:
        if not (text and self._withheld):
            return text
        verdicts = self._verdicts.get(text, {})
        text = self._of_all_but(frozenset(key for key in verdicts if not verdicts[key])).removed_from(text)
        for key in filter(verdicts.get, verdicts):
            text = self._of_one(key).removed_from(text, is_about_them=True)
        return text

    def _mentions_without(self, spared: frozenset[int]) -> Mentions:
        people = [identity for key, identity in self._withheld.items() if key not in spared]
        names, fide_ids = (one.names for one in people), (one.fide_ids for one in people)
        return Mentions(set().union(*names), fide_ids=set().union(*fide_ids))


def note_mentions(texts: Mapping[int, Collection[str]]) -> None:
    """These texts concern these withheld players, so a part of a name is theirs too. An officer's word stands."""
    for key, identity in identities(texts).items():
        mentions = identity.mentions()
        settled = Mention.objects.filter(player__in=identity.records).values_list("text", flat=True)
        unsettled = sorted(filter(mentions.partly_occur_in, {*texts[key]} - {*settled}))
        Mention.objects.bulk_create(Mention(player_id=key, text=text, is_theirs=True) for text in unsettled)


def note_matches(tournaments: Collection[int]) -> None:
    entries = Entry.objects.filter(tournament__pk__among=tournaments, player__in=_withheld())
    if entrants := list(entries.values_list("player", "tournament")):
        names, texts = names_of_matches({tournament for _player, tournament in entrants}), defaultdict(list)
        for player, tournament in entrants:
            if tournament in names:
                texts[player].append(names[tournament])
        note_mentions(texts)


def names_of_matches(tournaments: Collection[int]) -> dict[int, str]:
    """A match is named by its players' surnames alone. In another tournament's name, a surname may be a town."""
    sized = Tournament.objects.filter(pk__among=tournaments).annotate(players=Count("entries"))
    return dict(sized.filter(players=2).values_list("pk", "name"))


def public_reason(reason: str, *, changed: Collection[int], rerated: Iterable[int]) -> str:
    """What to store for a correction that has changed some players' records, and the figures of others."""
    # Other birthdays are left alone: a gap in place of a game's date would give one away.
    birthdays = _birthdays(changed) if any(map(str.isdigit, reason)) else ()
    reason = Mentions((), birthdays).removed_from(reason, is_about_them=True)
    concerned = {*changed, *rerated}.intersection(_withheld().values_list("pk", flat=True))
    note_mentions({key: [reason] for key in concerned})
    return reason


def _withheld() -> QuerySet[Player]:
    # Asked for `merged_into=None`, SQLite walks that column's index, which holds every player.
    return Player.objects.filter(is_withheld=True, is_erased=False).exclude(merged_into__gt=0)


def _birthdays(keys: Collection[int]) -> set[datetime.date]:
    """Former ones too, since a wrong year goes with the right day."""
    logged = AuditEntry.objects.filter(kind="player", record__among=keys).values_list("before", "after")
    stated = {side.get("birth_date") for sides in logged for side in sides if side}
    return {datetime.date.fromisoformat(text) for text in stated if text and text[0].isdigit()}
