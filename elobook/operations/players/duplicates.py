"""The merges to suggest to an officer, who may answer that a pair is two people."""

from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext as _

from ledger import audit
from ledger.audit import Actor, Change
from ledger.database import snapshot
from ledger.writing import Refused, writing
from players.models import Ground, Namesakes, Player, Resemblance
from tournaments.models import Game
from tournaments.validation import require_officer


class Duplicate(NamedTuple):
    older: Player
    newer: Player
    ground: Ground


def merges_to_suggest(limit: int = 50) -> list[Duplicate]:
    """The likeliest first, and among equals the newest; less those who have met, or are known to be two."""
    with snapshot():
        found: dict[tuple[int, int], Ground] = {}
        settled = known_to_be_two()
        for older, newer, ground in _unmet(len(settled) + limit):
            if len(found) < limit and frozenset((older, newer)) not in settled:
                found.setdefault((older, newer), Ground(ground))
        players = {one.pk: one for one in Player.objects.filter(pk__among={key for pair in found for key in pair})}
    return [Duplicate(players[older], players[newer], ground) for (older, newer), ground in found.items()]


def _unmet(limit: int) -> list[tuple[int, int, int]]:
    """Each pair once, on its best ground."""
    older, newer = OuterRef("older"), OuterRef("newer")
    is_better = Q(ground__lt=OuterRef("ground")) | Q(ground=OuterRef("ground"), pk__lt=OuterRef("pk"))
    pairs = Resemblance.objects.filter(
        ~Exists(Game.objects.filter(white=older, black=newer)),
        ~Exists(Game.objects.filter(white=newer, black=older)),
        ~Exists(Resemblance.objects.filter(is_better, older=older, newer=newer)),
    )
    return list(pairs.order_by("ground", "-newer_id", "-older_id").values_list("older", "newer", "ground")[:limit])


def known_to_be_two() -> set[frozenset[int]]:
    """What was said of a record holds for the one that it is merged into, for as long as the merge stands."""
    pairs = Namesakes.objects.values_list("older", "older__merged_into", "newer", "newer__merged_into")
    return {frozenset((older_kept or older, newer_kept or newer)) for older, older_kept, newer, newer_kept in pairs}


def dismiss(one: int, other: int, by: Actor) -> None:
    """Record that the players with these keys are two people. Saying so again changes nothing."""
    require_officer(by)
    with writing():
        if Player.objects.filter(pk__in=[one, other], merged_into=None, is_erased=False).count() != 2:
            raise Refused(_("One of these records has been merged, erased or deleted meanwhile."))
        pair, is_new = Namesakes.objects.get_or_create(older_id=min(one, other), newer_id=max(one, other))
        if is_new:
            changes = [Change(pair.pk, None, {"namesake_id": b}, a) for a, b in ((one, other), (other, one))]
            audit.log(by, "dismiss", Namesakes, changes)


def undo_dismissal(key: int, by: Actor) -> None:
    require_officer(by)
    with writing():
        for one, other in Namesakes.objects.filter(pk=key).values_list("older", "newer"):
            changes = [Change(key, {"namesake_id": b}, None, a) for a, b in ((one, other), (other, one))]
            audit.log(by, "delete", Namesakes, changes)
        Namesakes.objects.filter(pk=key).delete()
