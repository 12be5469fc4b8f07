"""Who the opponents in a foreign event are: guests, known or new, and now and then one of the federation's own."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Q
from django.utils.translation import gettext_noop

from elobook.formats.reports.report import ReportedPlayer
from elobook.formats.reports.scorecards import Played
from players.ids import id_within
from players.matching.match import match_people
from players.matching.values import Person
from players.models import Player
from players.names.likeness import Likeness, likeness
from tournaments.findings import Findings


class Stranger(NamedTuple):
    """An opponent whom the registry does not have yet."""

    name: str
    federation: str
    fide_id: int | None


def is_player(reported: ReportedPlayer, player: Player) -> bool:
    if player.fide_id and reported.fide_id.strip("0").isdecimal():
        return reported.fide_id.lstrip("0") == str(player.fide_id)
    return likeness(reported.name, player.name) == Likeness.SAME


def find_opponents(
    games: Sequence[Played], player: Player, entered: Sequence[Player], findings: Findings
) -> list[Player | Stranger]:
    """One for each game. `entered` are those whom the event has already."""
    ids = [id_within(game.opponent) for game in games]
    fide_ids = [game.fide_id for game in games if game.fide_id]
    people = [Person(game.opponent, section=place) for place, game in enumerate(games)]
    named = [[key for key in (match.player, *match.candidates) if key] for match in match_people(people)]
    wanted = Q(national_id__among=ids) | Q(fide_id__isnull=False, fide_id__among=fide_ids)
    records = list(Player.objects.filter(wanted | Q(pk__among=set().union(*named))).select_related("merged_into"))
    by_id = {record.national_id: record.merged_into or record for record in records}
    by_fide_id = {record.fide_id: record.merged_into or record for record in records if record.fide_id}
    by_key = {record.pk: record for record in records}
    opponents: list[Player | Stranger] = []
    for game, written, keys in zip(games, ids, named, strict=True):
        holder = by_id.get(written) or by_fide_id.get(game.fide_id or 0)
        if holder and written not in by_id and likeness(game.opponent, holder.name) == Likeness.DIFFERENT:
            template = gettext_noop("%(other)s (%(id)s) has the FIDE id %(fide_id)s already. Correct one of them.")
            findings.error(game.line, template, other=holder.name, id=holder.national_id, fide_id=game.fide_id)
        if not holder and game.opponent.isdigit():
            findings.error(game.line, gettext_noop("No player has the id %(id)s."), id=game.opponent)
        others = [one for one in (*entered, *map(by_key.__getitem__, keys)) if one != player]
        opponents.append(holder or _by_name(game, player, entered, others, findings))
    return _one_each(opponents)


def _by_name(
    game: Played, player: Player, entered: Sequence[Player], others: list[Player], findings: Findings
) -> Player | Stranger:
    """A guest plays on the rating given, so a namesake does no harm. A member's own rating would move."""
    namesakes = [
        one
        for one in others
        if likeness(game.opponent, one.name) == Likeness.SAME and not (game.fide_id and one.fide_id)
    ]
    for one in namesakes:
        if one.federation == game.federation and one.is_guest:
            return one
    members = [one for one in dict.fromkeys(namesakes) if not one.is_guest]
    for one in members:
        if one in entered and (one.federation or player.federation) in ("", game.federation or one.federation):
            return one
    ours = [one for one in members if game.federation and (one.federation or player.federation) == game.federation]
    if len(ours) == 1:
        return ours[0]
    if unclear := ours or [one for one in members if not game.federation]:
        template = gettext_noop(
            "%(name)s may be our %(member)s. If so, write the id in place of the name; if not, give the federation."
        )
        findings.error(game.line, template, name=game.opponent, member="; ".join(map(str, unclear)))
    elif members:
        template = gettext_noop("%(name)s is taken for a guest. If this is our %(member)s, write the id instead.")
        findings.warn(game.line, template, name=game.opponent, member=members[0])
    return Stranger(game.opponent, game.federation, game.fide_id)


def _one_each(opponents: list[Player | Stranger]) -> list[Player | Stranger]:
    """A stranger who is met twice under one FIDE id is one person, however the name is spelt."""
    first: dict[int, Stranger] = {}
    return [
        first.setdefault(one.fide_id, one) if isinstance(one, Stranger) and one.fide_id else one for one in opponents
    ]
