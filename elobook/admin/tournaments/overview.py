"""The list of tournaments, and the page of one."""

from typing import Any

from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from elobook.accounts.roles import actor_of, is_officer
from elobook.admin.paging import page_of
from elobook.admin.reports.access import visible_reports
from elobook.admin.screens import show
from elobook.admin.tournaments.access import own_tournament, tournaments_of
from elobook.operations.tournaments.approval import parts_of
from elobook.operations.tournaments.approved import Closed
from elobook.operations.tournaments.setup import can_be_deleted
from elobook.queries.crosstables.scoreboard import Scoreboard
from elobook.queries.moment import reading
from elobook.queries.tournaments import mentions
from ledger.models import Position
from ratings.publish import waiting_events
from ratings.rules.layouts import Verdict
from ratings.storage.rulebook import opening_month
from tournaments.limits import MAX_ROUNDS
from tournaments.models import Status, Tournament


def every_tournament(request: HttpRequest) -> HttpResponse:
    found, search, status = tournaments_of(request), request.GET.get("q", ""), request.GET.get("status", "")
    if status == Status.SUBMITTED:
        found = found.filter(pk__in=waiting_events().values("tournament"))
    elif status in Status.values:
        found = found.filter(status=status)
    page = page_of(request, found.filter(mentions(search)).order_by("-start", "-pk").prefetch_related("events"))
    context: dict[str, Any] = {"tournaments": page.rows, "page": page, "statuses": Status.choices}
    context["opening"] = opening_month(Position.read())
    return show(request, "admin/tournaments/list.html", _("Tournaments"), search=search, chosen=status, **context)


def tournament_context(tournament: Tournament) -> dict[str, Any]:
    """For the strip of links above each of a tournament's screens."""
    counted = tournament.games.values("round").annotate(games=Count("pk"), results=Count("result"))
    rounds = sorted(counted, key=lambda each: each["round"] or 0)
    next_round = (rounds[-1]["round"] or 0) + 1 if rounds else 1
    return {"tournament": tournament, "rounds": rounds, "next_round": next_round if next_round <= MAX_ROUNDS else None}


def standings_context(tournament: Tournament) -> dict[str, Any]:
    with reading() as moment:
        board = Scoreboard(moment, tournament.pk)
        standings, verdicts = list(board.standings()), set(board.table.records["verdict"].tolist())
        parts, unplayed = parts_of(tournament), tournament.games.filter(result=None).count()
        names = dict(tournament.entries.values_list("player__national_id", "player__name"))
    has_results = any(line.games for line in standings)
    return {
        # The public table withholds some names, which staff need.
        "standings": [(line, names[line.player.id]) for line in standings],
        "nothing_counts": has_results and not verdicts & {Verdict.COUNTED, Verdict.POOLED},
        "parts": parts,
        "waiting": [part for part in parts if not part.event.is_approved],
        "has_unpublished": any(not part.is_published for part in parts),
        "unplayed": unplayed,
    }


def overview(request: HttpRequest, key: int) -> HttpResponse:
    tournament = own_tournament(request, key)
    context = tournament_context(tournament) | standings_context(tournament)
    context["links"] = _links(request, tournament)
    context["closed"] = Closed(tournament, actor_of(request))
    context["can_be_deleted"] = can_be_deleted(tournament)
    return show(request, "admin/tournaments/overview.html", tournament.name, **context)


def _links(request: HttpRequest, tournament: Tournament) -> list[tuple[Any, str]]:
    reports = visible_reports(request).filter(tournaments=tournament).order_by("pk")
    links: list[tuple[Any, str]] = [
        (_("Report %(key)s, as uploaded") % {"key": report.pk}, reverse("admin:report", args=[report.pk]))
        for report in reports
    ]
    if is_officer(request.user) and tournament.status != Status.WITHDRAWN:
        links.append((_("Replace with a new report"), reverse("admin:replace_tournament", args=[tournament.pk])))
    if is_officer(request.user):
        links.append((_("History"), reverse("admin:history", args=["tournament", tournament.pk])))
    return links
