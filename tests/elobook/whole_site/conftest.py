import csv
import datetime
import io

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.utils import translation

from elobook.accounts.roles import Role, give_role
from elobook.api.models import Token
from elobook.api.tokens import issue_token
from elobook.formats.lists.read import read_list
from elobook.operations.house_rules import adopt_rules
from elobook.operations.lists.run import ListOptions, import_list
from elobook.operations.reports.uploads.submissions import Upload, submit_report
from elobook.operations.tournaments import approval
from players.models import Club, Membership, Ranking
from ratings.changes.amend import correct
from ratings.models import HouseRules
from ratings.rules.months import parse_month
from ratings.statistics.update import update_statistics
from tests.elobook.whole_site.walking import Page, filled
from tournaments.models import Status

# It is a formula, ends an attribute in either quotes, and opens an element.
MARKUP = "=\"'><xss xss=1>/\\%s{0}"
# Ids cannot hold control characters. All other texts get them too.
ODD = MARKUP + "\r\nX-Odd: 1\x1b\x08\u2028"


def table(*rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()


class Site:
    """One record of each kind, with odd text wherever people can type. The arbiter owns all that can be owned."""

    def __init__(self, registry):
        self.by, self.registry = registry.by, registry
        self.officer = self._account("officer", Role.OFFICER)
        self.arbiter = self._account("arbiter", Role.ARBITER)
        self.other = self._account("other", Role.ARBITER)
        self.secrets = {user: issue_token(user, ODD, self.by) for user in (self.officer, self.arbiter, self.other)}
        self._register()
        self._play()
        self.report = self.upload(f"{ODD} Cup")
        self.token, self.file = Token.objects.get(account=self.arbiter), self.report.files.get()
        self.entry, self.opening = self.open.entries.earliest("pk"), self.players[0].opening_ratings.get()

    def _account(self, name, role):
        user = User.objects.create(username=name, first_name=ODD, email=f"{name}@example.org")
        give_role(user, role)
        return user

    def _register(self):
        born = {"birth_year": 2013, "birth_date": datetime.date(2013, 7, 19)}
        self.players = [
            self.registry.player(1800, name=f"{ODD} {name}", national_id=f"{MARKUP}?#{number}", **born)
            for number, name in enumerate(("Anker", "Berg", "Dahl"))
        ]
        self.newcomer = self.registry.player(1500, name=f"{ODD} Anker", month="2025-06", **born)
        self.club = Club.objects.create(name=ODD, region=ODD)
        self.memberships = [Membership.objects.create(player=one, club=self.club) for one in self.players]
        self.licence, self.award = self.players[0].licences.create(), self.players[0].awards.create(name=MARKUP)
        filters = {"region": ODD}
        self.ranking = Ranking.objects.create(name=ODD, slug="best", rate="standard", filters=filters, home_position=1)

    def _play(self):
        first, second, third = self.players
        self.rated, mistake = self._tournament("2025-01-10"), self._tournament("2025-01-12")
        self.rated_game = self.registry.play(first, second, "1-0", self.rated)
        self.registry.play(third, first, "1/2-1/2", self.rated)
        self.registry.play(first, third, "1-0", mistake)
        self.registry.publish("2025-02")
        correct(lambda by: approval.withdraw(mistake, by), self.by.because(ODD))
        self.open = self._tournament("2025-02-10", status=Status.SENT_BACK, note=ODD)
        self.game = self.registry.play(second, first, "1-0", self.open)
        self.rules = HouseRules(since=parse_month("2025-09"))
        adopt_rules(self.rules, self.by)
        past = read_list(table(("id", "name", "rating"), ("OLD", "Former, Fred", 1700)))
        import_list(past, ListOptions(parse_month("2019-07"), archive=True), self.by)
        update_statistics()

    def _tournament(self, start, **details):
        texts = dict.fromkeys(("name", "place", "arbiter", "time_control"), ODD)
        tournament = self.registry.tournament(start, owner=self.arbiter, **texts, **details)
        for player in self.players:
            self.registry.enter(tournament, player, team=f"{ODD} {player.pk % 2}")
        return tournament

    def games_sheet(self, name, day="2025-02-15"):
        first, second, third = (player.national_id for player in self.players)
        games = [(1, first, second, "0-1"), (2, third, f"{MARKUP} Stranger", "1-0")]
        header = ("tournament", "start", "end", "round", "white", "black", "result")
        return table(header, *((name, day, day, *game) for game in games))

    def upload(self, name):
        return submit_report([Upload(f"{ODD}.csv", self.games_sheet(name))], self.arbiter, self.by)[0]

    def client(self, user=None, **options):
        client = Client(**options)
        if user:
            client.force_login(user)
            client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {self.secrets[user]}"
        return client

    def parts(self, route):
        """What stands for each part of a route."""
        player = self.players[0]
        records = {
            "/admin/tournaments/": self.open,
            "tournaments/": self.rated,
            "replacing/": self.rated,
            "reports/": self.report,
            "clubs/": self.club,
            "rankings/": self.ranking,
            "entries/": self.entry,
            "games/": self.game,
            "tokens/": self.token,
            "house-rules/": self.rules,
        }
        parts = {"memberships": self.memberships[0], "licences": self.licence, "awards": self.award}
        return {
            "key": next((record for word, record in records.items() if word in route), player).pk,
            "part": next((record for word, record in parts.items() if word in route), self.opening).pk,
            "slug": self.ranking.slug,
            "month": parse_month("2019-07" if "archive" in route else "2025-06") if "moving-in" in route else "2025-02",
            "file": self.file.pk,
            "national_id": player.national_id,
            "object_id": self.arbiter.pk,
            "rate": "standard",
            "number": 1,
            "app": "players",
            "kind": "player",
            "uidb64": "MQ",
            "token": "spent",
            "url": "nowhere/",
        }

    def address(self, route):
        return filled(route, self.parts(route))

    def forms_on(self, response):
        """Each form of a page, filled in so that it would be accepted."""
        members = table(("id", "name", "club", "rating"), ("M1", f"{MARKUP} Member", MARKUP, 1600))
        answers = {
            **dict.fromkeys(("name", "new-name", "note", "reason", "correction_reason"), f"{MARKUP} Other"),
            **dict.fromkeys(("start", "day"), "2025-02-11"),
            **dict.fromkeys(("player", "keep"), self.newcomer.national_id),
            "drop": self.players[0].national_id,
            "month": "2025-07",
            "since": "2025-10",
            "rating": "1700",
            "files": (f"{MARKUP}.csv", self.games_sheet("Another Cup", "2025-02-20")),
            "file": (f"{MARKUP}.csv", members),
        }
        for form in Page(response).forms:
            if form.action not in ("/admin/logout/", "/language/") or response.wsgi_request.path == "/":
                form.values.update(
                    {name: answers[name] for name, value in form.values.items() if name in answers and not value}
                )
                yield form


@pytest.fixture
def site(registry):
    yield Site(registry)
    translation.deactivate()
