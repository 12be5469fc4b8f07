"""Making one player of two records, and two again."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Max, Model, Q
from django.utils.translation import gettext as _

from elobook.operations.privacy.withhold import announce_withholding, note_own_texts
from elobook.queries.careers.games import games_of
from ledger import audit
from ledger.audit import Actor, Change
from ledger.models import Announcement
from ledger.writing import Refused
from players.duplicates import recheck
from players.merge import absorb, release
from players.models import Player
from ratings.changes.amend import amending
from ratings.models import FideHistory, FideRating, Merge, OpeningRating
from tournaments.models import Entry, Game, Tournament
from tournaments.results import Result

Undo = dict[str, Any]


def merge(keep: Player, drop: Player, by: Actor) -> None:
    """Give `keep` all that `drop` has played, and re-rate. Where both have something, `keep`'s stands."""
    with amending(by) as amendment:
        amendment.needs_reason = True
        undo: Undo = {"player": absorb(keep, drop, by)}
        amendment.players([keep.pk, drop.pk], with_opponents=True)
        undo["removed_byes"] = _remove(_byes_in_the_way(keep, drop), by)
        undo["games"] = _move_games(games_of(drop), drop, keep, by, "merge")
        _merge_entries(keep, drop, undo, by)
        own_rates = keep.opening_ratings.values("rate")
        undo["removed_openings"] = _remove(drop.opening_ratings.filter(rate__in=own_rates), by)
        undo["openings"] = _move(drop.opening_ratings.all(), keep, by, "merge")
        if keep.birth_year is None and drop.birth_year is not None:
            undo["took_birth"] = True
            keep.birth_year, keep.birth_date = drop.birth_year, drop.birth_date
        lent = ["sex", "federation", "title"]
        if keep.birth_year == drop.birth_year:
            lent.append("birth_date")
        undo["blanks"] = {name: getattr(keep, name) for name in lent if getattr(drop, name) and not getattr(keep, name)}
        # A guest who has since joined must stay on the lists. Without the federation's own id, it was a slip.
        if keep.is_guest and not (drop.is_guest or drop.has_given_id):
            undo["blanks"]["is_guest"] = True
        vars(keep).update({name: getattr(drop, name) for name in undo["blanks"]})
        audit.save(by, "merge", keep)
        recheck([keep.pk, drop.pk])
        _follow_fide_id(drop, keep)
        Merge.objects.create(keep=keep, drop=drop, undo=undo)
        _announce(Announcement.Kind.MERGE, keep, drop)
        if keep.is_withheld:
            note_own_texts(keep)
        if undo["player"]["was_withheld"] != drop.is_withheld:  # clubs hold the name under the other id
            announce_withholding(keep)


def unmerge(drop: Player, by: Actor) -> None:
    """Restore both records. Games entered since the merge stay where they were entered."""
    with amending(by) as amendment:
        amendment.needs_reason = True
        if not (stored := Merge.objects.filter(drop=drop).select_related("keep").first()):
            raise Refused(_("%(player)s is not merged into another record.") % {"player": drop})
        keep, undo = stored.keep, stored.undo
        release(keep, drop, undo["player"], by)
        amendment.players([keep.pk, drop.pk], with_opponents=True)
        _move_games(games_of(keep).filter(pk__among=undo["games"]), keep, drop, by, "unmerge")
        _restore_entries(keep, drop, undo, by)
        _restore_byes(undo["removed_byes"], by)
        _move(keep.opening_ratings.filter(pk__among=undo["openings"]), drop, by, "unmerge")
        for values in undo["removed_openings"]:
            month = max(values["month"], amendment.position.opening or 0)
            if not drop.opening_ratings.filter(rate=values["rate"], month=month).exists():
                _store(OpeningRating(**values | {"month": month}), by, "unmerge")
        if undo.get("took_birth") and (keep.birth_year, keep.birth_date) == (drop.birth_year, drop.birth_date):
            keep.birth_year = keep.birth_date = None
        for name, blank in undo["blanks"].items():
            if getattr(keep, name) == getattr(drop, name):
                setattr(keep, name, blank)
        audit.save(by, "unmerge", keep)
        recheck([keep.pk, drop.pk])
        _follow_fide_id(keep, drop)
        stored.delete()
        _announce(Announcement.Kind.UNMERGE, keep, drop)


def _byes_in_the_way(keep: Player, drop: Player) -> list[Game]:
    """Refuse two who have met, or who sat at two boards at once. One entered twice often has byes under one name."""
    shared = Tournament.objects.filter(entries__player=keep).filter(entries__player=drop)
    own = {(game.tournament_id, game.round): game for game in games_of(keep).filter(tournament__in=shared)}
    byes = []
    for game in games_of(drop).filter(tournament__in=shared).select_related("tournament"):
        where = {"keep": keep, "drop": drop, "tournament": game.tournament, "round": game.round}
        if keep.pk in (game.white_id, game.black_id):
            raise Refused(_("%(keep)s and %(drop)s met in %(tournament)s, so they are two people.") % where)
        if game.round and (other := own.get((game.tournament_id, game.round))):
            if None in (game.black_id, other.black_id):
                byes.append(other if game.black_id else game)
            elif (game.white_id, other.white_id) == (drop.pk, keep.pk) or _both_played(game, other):
                message = _(
                    "%(keep)s and %(drop)s each have a game in round %(round)s of %(tournament)s."
                    " If they are one person, correct that round first."
                )
                raise Refused(message % where)
    return byes


def _both_played(*games: Game) -> bool:
    return all(game.result is not None and Result(game.result).is_played for game in games)


def _move_games(games: Any, source: Player, target: Player, by: Actor, action: str) -> list[int]:
    changes = []
    for side in ("white_id", "black_id"):
        moving = dict(games.filter(**{side: source.pk}).values_list("pk", "tournament"))
        Game.objects.filter(pk__among=moving).update(**{side: target.pk})
        changes += [Change(key, {side: source.pk}, {side: target.pk}, parent) for key, parent in moving.items()]
    audit.log(by, action, Game, changes)
    return [change.record for change in changes]


def _merge_entries(keep: Player, drop: Player, undo: Undo, by: Actor) -> None:
    doubles = list(drop.entries.filter(tournament__in=keep.entries.values("tournament")))
    offered = {entry.tournament_id: entry.adopted_rating for entry in doubles if entry.adopted_rating}
    undo["adopted"] = []
    for entry in keep.entries.filter(tournament__in=offered, adopted_rating=None):
        entry.adopted_rating = offered[entry.tournament_id]
        _store(entry, by, "merge")
        undo["adopted"].append([entry.pk, entry.adopted_rating])
    undo["removed_entries"] = _remove(doubles, by)
    undo["entries"] = _move(drop.entries.all(), keep, by, "merge")


def _restore_entries(keep: Player, drop: Player, undo: Undo, by: Actor) -> None:
    for key, rating in undo["adopted"]:
        for entry in keep.entries.filter(pk=key, adopted_rating=rating):
            entry.adopted_rating = None
            _store(entry, by, "unmerge")
    _move(keep.entries.filter(pk__among=undo["entries"]), drop, by, "unmerge")
    for values in undo["removed_entries"]:
        if Tournament.objects.filter(pk=values["tournament_id"]).exists():
            _store(Entry(**values), by, "unmerge")
    # One who has played on in a tournament of the other's needs an entry there too.
    for player in (keep, drop):
        played_in = set(games_of(player).values_list("tournament", flat=True))
        for tournament in sorted(played_in - set(player.entries.values_list("tournament", flat=True))):
            last = Entry.objects.filter(tournament=tournament).aggregate(last=Max("number"))["last"] or 0
            _store(Entry(tournament_id=tournament, player=player, number=last + 1), by, "unmerge")


def _restore_byes(byes: list[Undo], by: Actor) -> None:
    for values in byes:
        player, tournament = values["white_id"], values["tournament_id"]
        in_round = Game.objects.filter(Q(white=player) | Q(black=player), tournament=tournament, round=values["round"])
        if Entry.objects.filter(tournament=tournament, player=player).exists() and not in_round.exists():
            _store(Game(**values), by, "unmerge")


def _parent(record: Any) -> int:
    return record.player_id if isinstance(record, OpeningRating) else record.tournament_id


def _store(record: Model, by: Actor, action: str) -> None:
    audit.save(by, action, record, _parent(record))


def _move(records: Any, target: Player, by: Actor, action: str) -> list[int]:
    moving = list(records)
    records.model.objects.filter(pk__among=[record.pk for record in moving]).update(player=target)
    changes = [Change(one.pk, {"player_id": one.player_id}, {"player_id": target.pk}, _parent(one)) for one in moving]
    audit.log(by, action, records.model, changes)
    return [record.pk for record in moving]


def _remove(records: Iterable[Model], by: Actor) -> list[Undo]:
    removed = []
    for record in records:
        removed.append({"id": record.pk} | audit.values_of(record))
        audit.delete(by, "merge", record, _parent(record))
    return removed


def _follow_fide_id(source: Player, target: Player) -> None:
    if target.fide_id and FideRating.objects.filter(player=source, fide_id=target.fide_id).exists():
        FideRating.objects.filter(player=target).delete()
        FideRating.objects.filter(player=source).update(player=target)
    held = FideHistory.objects.filter(fide_id=target.fide_id or 0)
    held.filter(player=source).exclude(month__in=held.filter(player=target).values("month")).update(player=target)


def _announce(kind: Announcement.Kind, keep: Player, drop: Player) -> None:
    Announcement.objects.create(kind=kind, details={"keep": keep.national_id, "drop": drop.national_id})
