import datetime

import pytest
from django.utils import timezone

from elobook.accounts.operations import make_demo_accounts
from elobook.demo import fill_demo
from elobook.queries.home import home
from elobook.queries.moment import Moment
from elobook.queries.statistics.stored import read_statistics
from players.models import Award, Licence, Membership, Player
from ratings.models import FideRating, Revision
from ratings.rules.months import month_of
from ratings.statistics.update import update_statistics
from ratings.verify import verify
from tests.elobook.queries.asking import answers_and_lists
from tournaments.models import Entry, Game, Status, Tournament
from tournaments.rates import Rate


@pytest.mark.parametrize("today", [datetime.date(2027, 1, 1), datetime.date(2029, 7, 31)])
def test_the_demo_is_a_whole_federation_whatever_the_day(db, client, monkeypatch, today):
    monkeypatch.setattr(timezone, "localdate", lambda: today)
    make_demo_accounts()
    fill_demo()

    assert verify() == []
    assert Moment.now().current == month_of(today)
    assert list(Revision.objects.order_by("pk").values_list("kind", flat=True)) == ["publication", "correction"]
    arbiters = Tournament.objects.filter(owner__username="arbiter").order_by("start")
    assert [each.status for each in arbiters] == [Status.SUBMITTED, Status.IN_PROGRESS]
    assert arbiters.last().games.filter(result=None, date=today).exists()
    assert Player.objects.filter(is_withheld=True).count() == 1
    assert Entry.objects.filter(player__is_guest=True, adopted_rating__isnull=False).exists()
    assert Game.objects.filter(white_team__endswith=" B", board=1).exists()
    assert [bool(ranking.rows) for ranking in home(Moment.now()).rankings] == [True] * 4
    assert Licence.objects.exclude(last_day=None).exists()
    assert Award.objects.exclude(last_day=None).exists()
    assert Membership.objects.exclude(end=None).exists()
    assert FideRating.objects.filter(standard__gte=2200).exists()

    # On every tournament, the calculator tells a named player what the list gave.
    answers, lists = answers_and_lists(most_rated=1)
    assert answers == lists
    assert len(lists) > 300

    # The statistics find what was hidden in the players: White's 35 points, and juniors who outgrow their ratings.
    update_statistics()
    forecasts = read_statistics(Moment.now(), Rate.STANDARD).forecasts
    assert forecasts.white.points == pytest.approx(35, abs=12)
    assert forecasts.juniors.points_low > 0
    assert all(read_statistics(Moment.now(), rate).forecasts for rate in Rate)
    page = client.get("/statistics/").text
    for finding in ("Having White is worth", "Juniors are underrated", "have earned a rating since", "By quarter."):
        assert finding in page
