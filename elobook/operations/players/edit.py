"""Registering, changing and deleting a player, and a player's opening ratings."""

from django.db.models import ProtectedError, Q
from django.utils.translation import gettext as _

from elobook.operations.lists.first_list import fault_of_month
from elobook.operations.privacy.withhold import note_own_texts
from ledger import audit
from ledger.audit import Actor
from ledger.models import Position
from ledger.previews import digest
from ledger.writing import Refused, writing
from players.clubs import alter_stays, move_to_clubs, stays_of
from players.models import Club, Player
from players.register import Details, closed_record_fault, refuse_closed_records, register, update
from ratings.changes.amend import Amendment, amending
from ratings.models import ARCHIVE, CURRENT, OpeningRating
from ratings.months import Month
from ratings.storage.rulebook import last_archived_month, read_calendar
from tournaments.submissions import Submission
from tournaments.validation import require_officer


def register_member(details: Details, club: Club | None, by: Actor) -> int:
    with writing():
        [key] = register([details], by)
        if club:
            move_to_clubs({key: club.name}, None, by)
    return key


def player_stamp(player: Player) -> str:
    return digest(Details.of(player)._asdict())


def change_player(player: Player, details: Details, by: Actor, *, seen: str | None = None) -> None:
    """`seen` is the `player_stamp` of what the actor started from."""
    require_officer(by)
    with amending(by) as amendment:
        stored = stored_player(player.pk)
        refuse_closed_records([stored.pk])
        if seen not in (None, player_stamp(stored)):
            raise Refused(_("Someone else has changed this player meanwhile. Save again to replace that."))
        year = details.birth_date.year if details.birth_date else details.birth_year
        if (year, details.left_on, details.is_guest) != (stored.birth_year, stored.left_on, stored.is_guest):
            amendment.players([stored.pk], with_opponents=details.is_guest != stored.is_guest)
        amendment.needs_reason = year != stored.birth_year and _is_listed(stored)
        update({stored.pk: details._replace(is_withheld=stored.is_withheld)}, by)
        if stored.is_withheld:
            note_own_texts(stored)


def has_history(player: Player) -> bool:
    """A game needs an entry, and a list that ever knew the player keeps a standing."""
    held = (player.entries, player.standings, player.opening_ratings, player.merged_records)
    if player.merged_into_id or player.is_erased or any(records.exists() for records in held):
        return True
    return Submission.objects.filter(players=player, status=Submission.Status.APPROVED).exists()


def delete_player(player: Player, by: Actor) -> None:
    require_officer(by)
    with writing():
        stored = stored_player(player.pk)
        kept = _("%(player)s has a history and cannot be deleted. Give a leaving date, or merge or erase the record.")
        if has_history(stored):
            raise Refused(kept % {"player": stored})
        alter_stays(dict.fromkeys(stays_of([stored.pk])), by, "delete")
        try:
            audit.delete(by, "delete", stored)
        except ProtectedError:
            raise Refused(kept % {"player": player}) from None


def save_opening(opening: OpeningRating, by: Actor) -> None:
    with amending(by) as amendment:
        player = _announce_opening(opening, amendment, by)
        if not opening.pk:
            _check_new_opening(opening, player, amendment.position)
        audit.save(by, "change" if opening.pk else "add", opening, player.pk)


def delete_opening(opening: OpeningRating, by: Actor) -> None:
    with amending(by) as amendment:
        player = _announce_opening(opening, amendment, by)
        audit.delete(by, "delete", OpeningRating.objects.get(pk=opening.pk), player.pk)


def stored_player(key: int) -> Player:
    if player := Player.objects.filter(pk=key).first():
        return player
    raise Refused(_("One of these players is no longer in the registry."))


def _is_listed(player: Player) -> bool:
    return player.standings.filter(series__lt=ARCHIVE).exists()


def _announce_opening(opening: OpeningRating, amendment: Amendment, by: Actor) -> Player:
    require_officer(by)
    player = stored_player(opening.player_id)
    if player.merged_into_id or player.is_erased:
        raise Refused(closed_record_fault(player))
    if opening.pk and not player.opening_ratings.filter(pk=opening.pk).exists():
        raise Refused(_("Someone else has removed this opening rating meanwhile."))
    amendment.players([player.pk])
    amendment.coming_lists()
    amendment.needs_reason = _is_listed(player)
    return player


def _check_new_opening(opening: OpeningRating, player: Player, position: Position) -> None:
    month, published = opening.month, position.published or 0
    if player.is_guest:
        raise Refused(_("A guest is on no list. Adopt a rating in the tournament's entry instead."))
    if month < (first := position.opening or (last_archived_month() or 0) + 1):
        raise Refused(_("An opening rating must be of %(month)s or later.") % {"month": Month(first).name})
    if fault := fault_of_month(month):
        raise Refused(fault.message(_))
    in_the_way = Q(month=month) | Q(month__gt=published, month__lt=month)
    if other := player.opening_ratings.filter(in_the_way, rate=opening.rate).first():
        message = _("%(player)s has an opening rating of %(month)s already. Change that one instead.")
        raise Refused(message % {"player": player, "month": Month(other.month).name})
    before = min(read_calendar().list_before(month), published)
    listed = player.standings.filter(series=opening.rate, revision_to=CURRENT, rating__gt=0)
    if listed.filter(month_from__lte=before, month_to__gt=before).exists():
        message = _("%(player)s is on the list of %(month)s already. An opening rating is for a player who is not.")
        raise Refused(message % {"player": player, "month": Month(before).name})
