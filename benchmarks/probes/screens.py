"""Every page, API path and admin screen. Their subjects are of like size in any registry, or with `largest` the largest."""

import time
from functools import partial

from django.contrib import admin
from django.contrib.auth.models import User
from django.db.models import Count
from django.test import Client
from django.urls import reverse

from benchmarks.timing import best_of
from ledger.models import Position
from players.models import Club, Player
from ratings.models import CURRENT, Standing
from ratings.rules.months import spell_month
from tournaments.models import Entry, Game, Tournament

USUAL_ENTRIES, USUAL_FIELD, USUAL_MEMBERS = 12, 10, 100


def measure(subjects: str = "usual") -> dict[str, float]:
    visitor, officer = Client(HTTP_HOST="localhost"), Client(HTTP_HOST="localhost")
    officer.force_login(
        User.objects.update_or_create(username="timer", defaults={"is_superuser": True, "is_staff": True})[0]
    )
    paths = addresses(is_largest=subjects == "largest")
    return best_of(
        7, {name: partial(_get, officer if name.startswith("admin") else visitor, path) for name, path in paths.items()}
    )


def _get(client: Client, path: str) -> None:
    if path.startswith("/api/"):  # a new URL, so that no kept page answers it
        path += f"{'&' if '?' in path else '?'}_={time.time_ns()}"
    response = client.get(path)
    if response.status_code != 200:
        raise SystemExit(f"{path} answered {response.status_code}")
    response.getvalue()


def addresses(*, is_largest: bool) -> dict[str, str]:
    def subject(rows: object, column: str, usual: int) -> int:
        sizes = rows.values_list(column).annotate(size=Count("pk")).order_by(column)
        return min(sizes, key=lambda row: -row[1] if is_largest else abs(row[1] - usual))[0]

    published = Position.read().published
    rated = Standing.objects.filter(series=0, month_to__gt=published, revision_to=CURRENT, rating__gt=0)
    player = Player.objects.get(
        pk=subject(Entry.objects.filter(player__in=rated.values("player")), "player", USUAL_ENTRIES)
    )
    tournament = Tournament.objects.get(pk=subject(Entry.objects, "tournament", USUAL_FIELD))
    club = Club.objects.get(pk=subject(Club.memberships.field.model.objects, "club", USUAL_MEMBERS))
    game = Game.objects.filter(tournament=tournament).first()
    who, surname, old = player.national_id, player.name.split(",")[0], spell_month(Position.read().opening + 3)
    played = spell_month(player.standings.filter(series=0).order_by("month_from").last().month_from)
    opponent = Game.objects.filter(white=player).exclude(black=None).first().black.national_id
    filters = {"": "", " by sex": "?sex=F", " by age": "?max_age=20", " by club": f"?club={club.pk}"}
    groups = {
        "page": {
            "player": f"/players/{who}/",
            "calculation": f"/calculations/standard/{played}/{who}/",
            **{name: f"/{name}/{who}/" for name in ("history", "results", "games")},
            **{f"list{name}": f"/lists/standard/current/{query}" for name, query in filters.items()},
            "old list": f"/lists/standard/{old}/",
            "live list": "/lists/standard/live/",
            "tournament": f"/tournaments/{tournament.pk}/",
            "club": f"/clubs/{club.pk}/",
            "search": f"/search/?q={player.name}",
            "suggestions": f"/search/suggestions/?q={surname[:3]}",
            "home": "/",
            **{name: f"/{name}/" for name in ("tournaments", "clubs", "statistics", "calculator", "rules")},
        },
        "API": {
            **{f"list{name}": f"/api/v1/lists/standard/current/{query}" for name, query in filters.items()},
            "live list": "/api/v1/lists/standard/live/",
            "player": f"/api/v1/players/{who}/",
            **{
                f"player's {name}": f"/api/v1/players/{who}/{name}/"
                for name in ("history", "games", "tournaments", "results", "live", "range")
            },
            "head to head": f"/api/v1/players/{who}/head-to-head/?opponent={opponent}",
            "search": f"/api/v1/players/?search={player.name}",
            "tournament": f"/api/v1/tournaments/{tournament.pk}/",
            "club": f"/api/v1/clubs/{club.pk}/",
            "roster": f"/api/v1/clubs/{club.pk}/players/",
            **{
                name: f"/api/v1/{name}/"
                for name in ("lists", "players", "tournaments", "clubs", "changes", "overview", "statistics")
            },
        },
        "admin": {
            **{
                name: reverse(f"admin:{name}")
                for name in ("index", "tournaments", "new_tournament", "reports", "moving_in", "publish")
            },
            **{name: reverse(f"admin:{name}", args=[tournament.pk]) for name in ("tournament", "tournament_details")},
            "round": reverse("admin:round", args=[tournament.pk, 1]),
            "game": reverse("admin:game", args=[game.pk]),
            **_model_screens({Player: player.pk, Club: club.pk}),
        },
    }
    return {f"{door}: {name}": path for door, paths in groups.items() for name, path in paths.items()}


def _model_screens(samples: dict[type, int]) -> dict[str, str]:
    screens = {}
    for model in admin.site._registry:
        name, prefix = model._meta.model_name, f"admin:{model._meta.app_label}_{model._meta.model_name}"
        screens[f"{name} list"] = reverse(f"{prefix}_changelist")
        if model in samples:
            screens[f"{name} form"] = reverse(f"{prefix}_change", args=[samples[model]])
    return screens
