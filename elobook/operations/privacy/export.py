"""All that the registry holds on one person."""

from collections.abc import Callable, Mapping
from typing import Any

from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from elobook.queries.careers.games import games_of, player_games
from elobook.queries.careers.history import history
from elobook.queries.moment import Moment, reading
from elobook.queries.players import cards
from elobook.queries.statistics.strength import Range, current_strengths
from ledger.audit_search import keys_about
from ledger.models import AuditEntry
from players.models import Award, FormerName, Licence, Membership, Mention, Player, RememberedChoice
from ratings.models import FideHistory, FideRating, OpeningRating
from ratings.rules.months import spell_month
from tournaments.models import Entry
from tournaments.rates import RATE_SLUGS
from tournaments.submissions import Submission
from tournaments.withheld_names import PublicTexts

_DETAILS = ("name", "sex", "birth_year", "birth_date", "federation", "title", "fide_id", "left_on")
_FLAGS = ("is_guest", "is_withheld", "is_erased")
_FREE_TEXTS = ("tournament_name", "team", "white_team", "black_team", "title", "text", "reason")


def personal_data(player: Player) -> dict[str, Any]:
    """Others appear only as they do in public, and staff not at all. A report's file, being about many, is left out."""
    with reading() as moment:
        person = Player.objects.get(pk=player.merged_into_id or player.pk)
        keys = [person.pk, *person.merged_records.values_list("pk", flat=True)]
        records = Player.objects.filter(pk__in=keys).order_by(F("merged_into").asc(nulls_first=True), "pk")
        public = PublicTexts(for_player=person.pk)

        def held(model: Any, *names: str, **aliases: Any) -> list[dict[str, Any]]:
            rows = model.objects.filter(player__in=keys).order_by("pk").values(*names, **aliases)
            return [_in_words(row, public) for row in rows]

        entries = held(
            Entry,
            "id",
            "number",
            "team",
            "adopted_rating",
            "fide_id",
            "fide_rating",
            tournament_name=F("tournament__name"),
        )
        logged = keys_about("player", keys) + keys_about("entry", [entry["id"] for entry in entries])
        logged += keys_about("game", list(games_of(person).values_list("pk", flat=True)))
        log = AuditEntry.objects.filter(pk__among=logged).order_by("pk")
        reports = Submission.objects.filter(players__in=keys, status=Submission.Status.APPROVED)
        return {
            "exported_at": timezone.now(),
            "records": list(records.values("national_id", *_DETAILS, *_FLAGS)),
            "former_names": [row["name"] for row in held(FormerName, "name")],
            "memberships": held(Membership, "start", "end", "is_main", club_name=F("club__name")),
            "licences": held(Licence, "first_day", "last_day"),
            "awards": held(Award, "name", "first_day", "last_day"),
            "ratings": cards(moment, [person])[0].ratings,
            "opening_ratings": held(OpeningRating, "rate", "month", "rating", "k", "career_games", "inactive"),
            "fide_ratings": held(FideRating, "fide_id", "month", "title", "standard", "rapid", "blitz"),
            "fide_history": held(FideHistory, "fide_id", "month", "standard", "rapid", "blitz"),
            "unofficial_ranges": _ranges(moment, person),
            "lists": history(moment, person),
            "entries": entries,
            "games": player_games(moment, person, size=None).rows,
            "reports": [_in_words(row, public) for row in reports.distinct().values("title", "sent_at")],
            "remembered_choices": [row["name"] for row in held(RememberedChoice, "name") if row["name"]],
            "public_texts": held(Mention, "text", "is_theirs"),
            "audit": [_logged(entry, public) for entry in log],
        }


def _logged(entry: AuditEntry, public: PublicTexts) -> dict[str, Any]:
    told = {name: getattr(entry, name) for name in ("at", "door", "action", "kind", "record", "reason")}
    # A merge that was a mistake has lent the record someone else's birthday and FIDE id.
    if not (entry.kind == "player" and entry.action in ("merge", "unmerge")):
        sides = {"before": entry.before, "after": entry.after}
        told |= {name: values and _in_words(values, public) for name, values in sides.items()}
    return _in_words(told, public)


def _ranges(moment: Moment, person: Player) -> list[Range] | str:
    if strengths := current_strengths(moment):
        return list(strengths.ranges(person.pk).values())
    later = _("The lists have just changed, and the statistics are being worked out. Come back in a minute.")
    return later if moment.published else []


def _in_words(row: Mapping[str, Any], public: PublicTexts) -> dict[str, Any]:
    spell: dict[str, Callable[[Any], str]] = {"rate": RATE_SLUGS.__getitem__, "month": spell_month}
    spell |= dict.fromkeys(_FREE_TEXTS, public)
    return {name: spell[name](value) if name in spell and value is not None else value for name, value in row.items()}
