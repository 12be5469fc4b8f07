"""Taking a name off the public site, and showing it again. No stored text is rewritten."""

from collections.abc import Iterable

from elobook.operations.privacy.texts import Sighting, public_texts_about
from ledger import audit
from ledger.audit import Actor
from ledger.models import Announcement
from ledger.writing import Refused, writing
from players.models import Mention, Player
from players.register import Details, closed_record_fault, update
from tournaments.validation import require_officer
from tournaments.withheld_names import note_mentions


def withhold(player: Player, by: Actor, sightings: Iterable[Sighting] = ()) -> None:
    """`sightings` are as an officer has ticked them. Other texts are judged by their words."""
    require_officer(by)
    with writing():
        if _set_withheld(player, True, by):
            announce_withholding(player)
        settled = {mention.text: mention for mention in _mentions_of(player)}
        for one in sightings:
            if one.is_ticked or one.is_likely:
                mention = settled.get(one.text) or Mention(player=player, text=one.text)
                mention.is_theirs = one.is_ticked
                audit.save(by, "change" if mention.pk else "add", mention, mention.player_id)
        note_own_texts(player)


def show_name(player: Player, by: Actor) -> None:
    require_officer(by)
    with writing():
        _set_withheld(player, False, by)
        Mention.objects.filter(pk__among=[mention.pk for mention in _mentions_of(player)]).delete()


def announce_withholding(player: Player) -> None:
    Announcement.objects.create(kind=Announcement.Kind.WITHHOLDING, details={"player": player.national_id})


def note_own_texts(player: Player) -> None:
    """Call it whenever a withheld player has gained a name, games or a record."""
    note_mentions({player.pk: public_texts_about(_records_of(player))})


def _records_of(player: Player) -> list[int]:
    return [player.pk, *player.merged_records.values_list("pk", flat=True)]


def _mentions_of(player: Player) -> Iterable[Mention]:
    return Mention.objects.filter(player__in=_records_of(player))


def _set_withheld(player: Player, is_withheld: bool, by: Actor) -> bool:
    """Whether that is a change."""
    if not (stored := Player.objects.filter(pk=player.pk, merged_into=None, is_erased=False).first()):
        raise Refused(closed_record_fault(player))
    update({player.pk: Details.of(stored)._replace(is_withheld=is_withheld)}, by)
    return stored.is_withheld != is_withheld
