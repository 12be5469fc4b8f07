"""Who the opponents in a foreign event are: guests, known or new, and now and then one of the federation's own."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext_noop

from elobook.formats.reports.report import ReportedPlayer
from elobook.formats.reports.scorecards import Played
from players.federation import own_code
from players.ids import id_within
from players.lookup import holders_of_ids
from players.matching.match import match_people
from players.matching.values import Doubt, Person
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
    return likeness(reported.name, player.name) >= Likeness.VARIANT


def find_opponents(
    games: Sequence[Played], player: Player, entered: Sequence[Player], findings: Findings
) -> list[Player | Stranger]:
    """One for each game. `entered` are those whom the event has already."""
    holders = holders_of_ids([id_within(game.opponent) for game in games])
    people = [
        Person(game.opponent, fide_id=str(game.fide_id or ""), federation=game.federation, section=place)
        for place, game in enumerate(games)
    ]
    matches = match_people(people, ids="fide")
    players = Player.objects.in_bulk({key for match in matches for key in (match.player, *match.candidates) if key})
    home = own_code() or player.federation
    opponents: list[Player | Stranger] = []
    for game, match in zip(games, matches, strict=True):
        named = [players[key] for key in (match.player, *match.candidates) if key and key != player.pk]
        opponent: Player | Stranger | None = None
        if holder := holders.get(id_within(game.opponent)) or match.holder:
            opponent = holder.kept
        elif game.opponent.isdigit():
            findings.error(game.line, gettext_noop("No player has the id %(id)s."), id=game.opponent)
        if holder and holder is match.holder and match.doubt in (Doubt.ID_OF_OTHER_NAME, Doubt.ERASED):
            template = gettext_noop("%(other)s (%(id)s) has the FIDE id %(fide_id)s already. Correct one of them.")
            findings.error(game.line, template, other=holder.name, id=holder.national_id, fide_id=game.fide_id)
        possible = [one for one in named if not (game.fide_id and one.fide_id)]
        opponents.append(opponent or _by_name(game, possible, match.player, home, entered, findings))
    return _one_each(opponents)


def _by_name(
    game: Played, named: list[Player], sure: int | None, home: str, entered: Sequence[Player], findings: Findings
) -> Player | Stranger:
    """A guest plays on the rating given, so a namesake does no harm. A member's own rating would move."""
    namesakes = [one for one in named if likeness(game.opponent, one.name) >= Likeness.VARIANT]
    members = [one for one in named if not one.is_guest]
    ours = [one for one in members if game.federation in ("", one.federation or home or game.federation)]
    if guest := next((one for one in namesakes if one.is_guest and one.federation == game.federation), None):
        return guest
    for one in ours:
        is_compatriot = bool(game.federation and (one.federation or home))
        if (one in entered and one in namesakes) or (one.pk == sure and is_compatriot):
            return one
    if ours:
        template = (
            gettext_noop(
                "%(name)s may be our %(member)s. If so, write the id in place of the name; "
                "if not, register the opponent as a guest and write that id."
            )
            if game.federation
            else gettext_noop(
                "%(name)s may be our %(member)s. If so, write the id in place of the name; if not, give the federation."
            )
        )
        findings.error(game.line, template, name=game.opponent, member="; ".join(map(str, ours)))
    elif member := next((one for one in members if one in namesakes), None):
        template = gettext_noop("%(name)s is taken for a guest. If this is our %(member)s, write the id instead.")
        findings.warn(game.line, template, name=game.opponent, member=member)
    return Stranger(game.opponent, game.federation, game.fide_id)


def _one_each(opponents: list[Player | Stranger]) -> list[Player | Stranger]:
    """A stranger who is met twice under one FIDE id is one person, however the name is spelt."""
    first: dict[int, Stranger] = {}
    return [
        first.setdefault(one.fide_id, one) if isinstance(one, Stranger) and one.fide_id else one for one in opponents
    ]
