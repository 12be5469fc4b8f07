"""Every page, API path and admin screen. Their subjects are of like size in any registry, or the `largest` it has."""

from functools import partial
from itertools import pairwise
from typing import NamedTuple

from django.conf import settings
from django.contrib.auth.models import User
from django.db.models import Count
from django.test import Client
from django.urls import reverse

from benchmarks.timing import best_of
from ledger.models import Position
from players.models import Club, Membership, Player
from ratings.models import CURRENT, Standing
from ratings.rules.months import list_date, spell_month
from tournaments.models import Entry, Game, Tournament

USUAL_ENTRIES, USUAL_FIELD, USUAL_MEMBERS = 12, 10, 100
ROUNDS, ASKED_AT_ONCE = 3, 100


class Subjects(NamedTuple):
    player: Player
    opponent: Player
    tournament: Tournament
    club: Club
    # The last list with a calculation for the player, and one of the first.
    played: int
    old: int

    @classmethod
    def find(cls, *, is_largest: bool) -> "Subjects":
        def key(rows: object, column: str, usual: int) -> int:
            sizes = rows.values_list(column).annotate(size=Count("pk")).order_by(column)
            return min(sizes, key=lambda row: -row[1] if is_largest else abs(row[1] - usual))[0]

        position = Position.read()
        rated = Standing.objects.filter(series=0, month_to__gt=position.published, revision_to=CURRENT, rating__gt=0)
        entries = Entry.objects.filter(player__in=rated.values("player"))
        player = Player.objects.get(pk=key(entries, "player", USUAL_ENTRIES))
        return cls(
            player,
            Game.objects.filter(white=player).exclude(black=None).first().black,
            Tournament.objects.get(pk=key(Entry.objects, "tournament", USUAL_FIELD)),
            Club.objects.get(pk=key(Membership.objects, "club", USUAL_MEMBERS)),
            player.standings.filter(series=0).order_by("month_from").last().month_from,
            position.opening + 3,
        )

    @property
    def surname(self) -> str:
        return self.player.name.split(",")[0]


def measure(subjects: str = "usual") -> dict[str, float]:
    settings.CACHE_BYTES = 0  # every visit is a first one
    return best_of(ROUNDS, visits(is_largest=subjects == "largest"))


def visits(*, is_largest: bool) -> dict[str, partial]:
    visitor, officer = Client(HTTP_HOST="localhost"), Client(HTTP_HOST="localhost")
    powers = {"is_superuser": True, "is_staff": True}
    officer.force_login(User.objects.update_or_create(username="timer", defaults=powers)[0])
    subjects = Subjects.find(is_largest=is_largest)
    doors = [("page", visitor, _pages), ("API", visitor, _api_paths), ("admin", officer, _admin_screens)]
    reads = {
        f"{door}: {name}": partial(_ask, client, path)
        for door, client, paths in doors
        for name, path in paths(subjects).items()
    }
    return reads | {
        f"API: {name}": partial(_ask, visitor, f"/api/v1/{name}/", body) for name, body in _bodies().items()
    }


def _bodies() -> dict[str, dict]:
    ids, names = zip(*Player.objects.order_by("pk").values_list("national_id", "name")[:ASKED_AT_ONCE], strict=True)
    games = [{"white": white, "black": black} for white, black in pairwise(ids)]
    return {
        "entry-lists": {"date": str(list_date(Position.read().published)), "rate": "standard", "entries": names},
        "forecasts": {"rate": "standard", "games": games},
    }


def _ask(client: Client, path: str, body: dict | None = None) -> bytes:
    response = client.post(path, body, "application/json") if body else client.get(path)
    if response.status_code != 200:
        raise SystemExit(f"{path} answered {response.status_code}")
    return response.getvalue()


def _lists(subjects: Subjects, by_age: str, by_age_and_sex: str) -> dict[str, str]:
    filters = {"sex": "sex=F", "age": by_age, "age and sex": by_age_and_sex, "activity": "inactive=only"}
    filters |= {"club": f"club={subjects.club.pk}"}
    if region := Club.objects.exclude(region="").order_by("pk").values_list("region", flat=True).last():
        filters |= {"region": f"region={region}"}
    return {
        "list": "/lists/standard/current/",
        **{f"list by {name}": f"/lists/standard/current/?{query}" for name, query in filters.items()},
        "old list": f"/lists/standard/{spell_month(subjects.old)}/",
        "most improved": "/lists/standard/current/?sort=gain",
        "juniors with ten games": "/lists/standard/current/?max_age=20&min_games=10",
        "live list": "/lists/standard/live/",
    }


def _pages(subjects: Subjects) -> dict[str, str]:
    who, tournament = subjects.player.national_id, f"/tournaments/{subjects.tournament.pk}/"
    return {
        "player": f"/players/{who}/",
        "calculation": f"/calculations/standard/{spell_month(subjects.played)}/{who}/",
        **{name: f"/{name}/{who}/" for name in ("history", "results", "games")},
        "head to head": f"/head-to-head/{who}/?opponent={subjects.opponent.national_id}",
        **_lists(subjects, "age=u20", "age=u16&sex=F"),
        "tournament": tournament,
        **{view: f"{tournament}?view={view}" for view in ("crosstable", "teams")},
        "tournament search": "/tournaments/?q=nowhere",
        "club": f"/clubs/{subjects.club.pk}/",
        "search": f"/search/?q={subjects.player.name}",
        "suggestions": f"/search/suggestions/?q={subjects.surname[:3]}",
        "home": "/",
        **{name: f"/{name}/" for name in ("tournaments", "clubs", "statistics", "calculator", "rules")},
    }


def _api_paths(subjects: Subjects) -> dict[str, str]:
    player, club = f"/players/{subjects.player.national_id}/", f"/clubs/{subjects.club.pk}/"
    paths = {
        **_lists(subjects, "max_age=20", "max_age=16&sex=F"),
        "player": player,
        **{
            f"player's {name}": f"{player}{name}/"
            for name in ("history", "games", "tournaments", "results", "live", "range")
        },
        "rating on a day": f"{player}rating/?date={list_date(subjects.old)}",
        "calculation": f"{player}calculations/standard/{spell_month(subjects.played)}/",
        "head to head": f"{player}head-to-head/?opponent={subjects.opponent.national_id}",
        "search": f"/players/?search={subjects.player.name}",
        "players by id": f"/players/?ids={subjects.player.national_id},{subjects.opponent.national_id}",
        "tournament": f"/tournaments/{subjects.tournament.pk}/",
        "tournaments by rate": "/tournaments/?rate=blitz",
        "tournaments by status": "/tournaments/?status=withdrawn",
        "tournament search": "/tournaments/?search=nowhere",
        "club": club,
        "roster": f"{club}players/",
        "embedded roster": f"{club}embed/",
        **{
            name: f"/{name}/"
            for name in ("lists", "players", "tournaments", "clubs", "changes", "overview", "statistics")
        },
    }
    return {name: f"/api/v1{path}" for name, path in paths.items()}


def _admin_screens(subjects: Subjects) -> dict[str, str]:
    player, tournament = subjects.player, subjects.tournament
    general = """index tournaments new_tournament reports upload_report players new_player clubs duplicates audit
        publish moving_in import_members house_rules games_abroad what_if tokens auth_user_changelist doubles organisers
        misrated"""
    screens = {
        general: [],
        "player move_player new_membership new_opening export_player erase_player withhold_player": [player.pk],
        "tournament tournament_details tournament_player tournament_trf tournament_for_fide": [tournament.pk],
        "round": [tournament.pk, 1],
        "game": [tournament.games.first().pk],
        "entry": [tournament.entries.first().pk],
        "club": [subjects.club.pk],
    }
    paths = {name: reverse(f"admin:{name}", args=keys) for names, keys in screens.items() for name in names.split()}
    return paths | {
        **{f"{name} search": f"{paths[name]}?q={player.name}" for name in ("players", "tournaments", "clubs", "audit")},
        "audit by kind": f"{paths['audit']}?kind=club",
        "picker": reverse("admin:find_players", query={"q": subjects.surname[:3]}),
        "merge": reverse("admin:merge", query={"keep": player.national_id, "drop": subjects.opponent.national_id}),
        "player's history": reverse("admin:history", args=["player", player.pk]),
        "tournament's history": reverse("admin:history", args=["tournament", tournament.pk]),
    }
