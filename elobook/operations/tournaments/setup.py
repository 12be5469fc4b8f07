"""Setting a tournament up by hand: its details and who plays in it."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Max, ProtectedError, Q, QuerySet
from django.utils.translation import gettext as _

from elobook.operations.tournaments.approved import Closed
from ledger import audit
from ledger.audit import Actor, Change, values_of
from ledger.models import AuditEntry
from ledger.previews import digest
from ledger.writing import Refused, writing
from players.models import Player
from players.register import Details, register
from ratings.changes.amend import amending
from ratings.rules.eligibility import SHORT_STANDARD_MINUTES, SHORT_STANDARD_SINCE_YEAR
from tournaments import validation
from tournaments.limits import MAX_PLAYERS
from tournaments.models import Entry, Game, Status, Tournament
from tournaments.submissions import Submission
from tournaments.time_controls import minutes_for
from tournaments.validation import Misentered, stored_to_change

_TIMING = ("rate", "time_control", "minutes")


def save_tournament(tournament: Tournament, by: Actor, *, seen: str | None = None) -> None:
    """Store a new tournament or new details. `seen` is the `details_stamp` of what the actor started from."""
    with amending(by) as amendment:
        stored = stored_to_change(tournament, by) if tournament.pk else Tournament()
        if stored.pk:
            if seen not in (None, validation.details_stamp(stored)):
                raise Refused(_("Someone else has changed this tournament meanwhile. Save again to replace that."))
            closed = Closed(stored, by)
            closed.refuse_if(closed.in_part)
            tournament.status, tournament.note = stored.status, stored.note
            amendment.tournament(stored)
        if tournament.short_standard != stored.short_standard:
            validation.require_officer(by)
        if tournament.time_control != stored.time_control and tournament.minutes in (None, stored.minutes):
            tournament.minutes = minutes_for(tournament.time_control)
        _check_details(tournament, stored)
        audit.save(by, "change" if stored.pk else "add", tournament)


def _check_details(tournament: Tournament, stored: Tournament) -> None:
    faults = dict(validation.date_faults(tournament))
    if not tournament.name.strip():
        faults["name"] = _("Give the tournament a name.")
    elif not stored.pk and _has_twin(tournament):
        faults["name"] = _("There is a tournament of this name, first day and rate of play already. Open that one.")
    if any(getattr(tournament, name) != getattr(stored, name) for name in _TIMING):
        faults.update(validation.time_faults(tournament))
    if tournament.short_standard:
        faults.update(validation.short_standard_faults(tournament, SHORT_STANDARD_SINCE_YEAR, SHORT_STANDARD_MINUTES))
    if tournament.scheduled_games and stored.pk and stored.entries.count() > 2:
        faults["scheduled_games"] = _("This is for a match, and the tournament has more than two players.")
    if faults:
        raise Misentered(faults)


def _has_twin(new: Tournament) -> bool:
    """As after going back to the form and sending it again."""
    alike = Tournament.objects.filter(name=new.name, start=new.start, rate=new.rate, owner=new.owner_id)
    return alike.filter(status=Status.IN_PROGRESS).exists()


def can_be_deleted(tournament: Tournament) -> bool:
    """Not once any of it has been approved, since an old edition may name it whatever became of its games."""
    return not (
        tournament.status in (Status.APPROVED, Status.WITHDRAWN)
        or tournament.events.filter(is_approved=True).exists()
        or AuditEntry.objects.filter(kind="tournament", record=tournament.pk, action__in=("approve", "import")).exists()
        or Submission.objects.filter(tournaments=tournament).exists()
    )


def delete_tournament(tournament: Tournament, by: Actor) -> None:
    kept = _("%(tournament)s is part of the record and cannot be deleted. An officer can withdraw it.")
    with amending(by) as amendment:
        stored = stored_to_change(tournament, by)
        if not can_be_deleted(stored):
            raise Refused(kept % {"tournament": stored})
        amendment.tournament(stored)
        delete_audited(stored.games.all(), by)
        delete_audited(stored.entries.all(), by)
        try:
            audit.delete(by, "delete", stored)
        except ProtectedError:
            raise Refused(kept % {"tournament": stored}) from None


def enter_player(
    tournament: Tournament, player: Player | Details, by: Actor, *, team: str = "", adopted_rating: int | None = None
) -> Entry:
    """Gives the next start number. Given details, it registers the player too."""
    with writing():
        if isinstance(player, Details):
            player = Player.objects.get(pk__in=register([player], by))
        entry = Entry(tournament=tournament, player=player, team=team, adopted_rating=adopted_rating)
        entry.number = next_start_number(tournament)
        save_entry(entry, by)
    return entry


def next_start_number(tournament: Tournament) -> int:
    return (tournament.entries.aggregate(last=Max("number"))["last"] or 0) + 1


def save_entry(entry: Entry, by: Actor, *, seen: str | None = None) -> None:
    """Another player in a stored entry takes over all its games, and a start number in use is exchanged.

    Games that have no team yet take the entry's. `seen` is the `entry_stamp` of what the actor started from.
    """
    with amending(by) as amendment:
        tournament = stored_to_change(entry.tournament, by)
        stored = _stored_entry(entry) if entry.pk else Entry()
        if seen not in (None, entry_stamp(stored)):
            raise Refused(_("Someone else has changed this entry meanwhile. Save again to replace that."))
        closed, is_replaced = Closed(tournament, by), stored.pk and stored.player_id != entry.player_id
        is_reseated = is_replaced or (stored.pk and stored.number != entry.number)
        closed.refuse_if(closed.as_a_whole or (closed.in_part and is_reseated))
        if entry.adopted_rating != stored.adopted_rating:
            validation.require_officer(by)
        if faults := dict(entry_faults(tournament, entry, stored)):
            raise Misentered(faults)
        if is_replaced and entry.fide_id == stored.fide_id:
            entry.fide_id = entry.fide_rating = None  # they were the other player's
        if is_replaced or entry.adopted_rating != stored.adopted_rating:
            amendment.tournament(tournament)
        else:
            amendment.games(tournament)
        if stored.pk and entry.number != stored.number:
            for holder in tournament.entries.filter(number=entry.number):
                holder.number = stored.number
                audit.save(by, "change", holder, tournament.pk)
        audit.save(by, "change" if stored.pk else "add", entry, tournament.pk)
        for side in ("white", "black") if stored.pk else ():
            own = tournament.games.filter(**{side: stored.player_id})
            if not closed.in_part:
                _change_games(own.filter(**{f"{side}_team": ""}), f"{side}_team", "", entry.team, by)
            _change_games(own, f"{side}_id", stored.player_id, entry.player_id, by)


def _change_games(games: QuerySet[Game], column: str, before: object, after: object, by: Actor) -> None:
    if before != after:
        keys = games.values_list("pk", "tournament")
        audit.log(by, "change", Game, [Change(key, {column: before}, {column: after}, parent) for key, parent in keys])
        games.update(**{column: after})


def entry_stamp(entry: Entry) -> str:
    return digest(values_of(entry))


def entry_faults(tournament: Tournament, entry: Entry, stored: Entry) -> Iterable[tuple[str, str]]:
    others = tournament.entries.exclude(pk=entry.pk)
    if entry.player_id == stored.player_id:
        return
    player = Player.objects.filter(pk=entry.player_id, merged_into=None, is_erased=False).first()
    if player is None:
        yield "player", _("This record has been merged or erased. Search for the player again.")
    elif twin := others.filter(player=player).first():
        yield "player", _("%(player)s is already entered, as no. %(no)s.") % {"player": player, "no": twin.number}
    elif tournament.scheduled_games and others.count() >= 2:
        yield "player", _("A match has two players. Empty its scheduled games to enter more.")
    elif others.count() >= MAX_PLAYERS:
        yield "player", _("A tournament can have at most %(most)s players.") % {"most": MAX_PLAYERS}


def remove_entry(entry: Entry, by: Actor) -> None:
    """Its byes and unplayed pairings go with it."""
    with amending(by) as amendment:
        tournament = stored_to_change(entry.tournament, by)
        stored = _stored_entry(entry)
        games = tournament.games.filter(Q(white=stored.player_id) | Q(black=stored.player_id))
        if games.filter(black__isnull=False, result__isnull=False).exists():
            raise Refused(_("%(player)s has results here, and so stays entered.") % {"player": stored.player})
        closed = Closed(tournament, by)
        closed.refuse_if(closed.as_a_whole or any(closed.has_round(game.round) for game in games))
        amendment.games(tournament)
        delete_audited(games, by)
        audit.delete(by, "delete", stored, tournament.pk)


def delete_audited(records: QuerySet[Any], by: Actor) -> None:
    """Games or entries."""
    audit.log(by, "delete", records.model, [Change(row.pk, values_of(row), None, row.tournament_id) for row in records])
    records.delete()


def _stored_entry(entry: Entry) -> Entry:
    if stored := Entry.objects.filter(pk=entry.pk, tournament=entry.tournament_id).first():
        return stored
    raise Refused(_("Someone else has removed this entry."))
