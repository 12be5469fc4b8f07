"""An officer sees every tournament, and an arbiter only their own."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from elobook.accounts.roles import is_officer
from tournaments.models import Tournament


def tournaments_of(request: HttpRequest) -> QuerySet[Tournament]:
    return Tournament.objects.all() if is_officer(request.user) else Tournament.objects.filter(owner=request.user.pk)


def own_tournament(request: HttpRequest, key: int) -> Tournament:
    return get_object_or_404(tournaments_of(request), pk=key)


def own_record(request: HttpRequest, model: Any, key: int) -> Any:
    """A game or an entry."""
    mine = {} if is_officer(request.user) else {"tournament__owner": request.user.pk}
    return get_object_or_404(model.objects.select_related("tournament"), pk=key, **mine)
