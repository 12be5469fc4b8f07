"""The page that asks before pairings are destroyed."""

from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from elobook.admin.corrections import corrector
from elobook.admin.screens import show
from ledger.audit import Actor
from ledger.previews import previewed
from ledger.writing import writing
from tournaments.models import Game, Tournament

MOST_SHOWN = 30


def asking_first(
    request: HttpRequest,
    tournament: Tournament,
    title: Any,
    games: QuerySet[Game],
    operation: Callable[[Actor], object],
) -> HttpResponse | None:
    """Carry out an operation that destroys these games, or give the page that asks. It posts the same fields again."""
    with writing():
        lost = list(games.select_related("white", "black").order_by("round", "pk"))
        if not lost:
            operation(corrector(request))
            return None
        with previewed(corrector(request), request.POST.get("agreed", "")) as trial:
            operation(trial.by)
    if trial.is_stored:
        return None
    fields = [(name, value) for name, value in request.POST.items() if name not in ("agreed", "csrfmiddlewaretoken")]
    context: dict[str, Any] = {
        "tournament": tournament,
        "games": lost[:MOST_SHOWN],
        "count": len(lost),
        "fields": fields,
    }
    return show(request, "admin/tournaments/lost_pairings.html", title, trial=trial, **context)
