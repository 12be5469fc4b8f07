import csv
import datetime
import io

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from players.models import Licence
from tournaments.models import Status
from tournaments.submissions import Submission


def download(officer, first="2025-01-01", last="2025-01-31"):
    answer = officer.get("/admin/organisers/", {"first": first, "last": last, "download": "csv"})
    return list(csv.reader(io.StringIO(answer.content.decode("utf-8-sig"))))


def test_the_treasurer_gets_each_organisers_players_rated_games_and_unlicensed_players(registry, officer, players):
    a, b, c, d = players
    cup = registry.tournament(name="Cup", organiser="=Rooks", players=players)
    registry.play(a, b, "1-0", cup)
    registry.play(c, d, "+-", cup)
    registry.play(a, c, "W-L", cup)
    registry.play(registry.player(), registry.player(), "1-0", cup)  # two unrated players: it counts for neither
    registry.play(a, b, "1-0", registry.tournament(organiser="Knights", status=Status.IN_PROGRESS))
    registry.publish()
    assert download(officer) == [
        ["organiser", "tournament", "first_day", "last_day", "rate", "players", "rated_games"],
        ["'=Rooks", "Cup", "2025-01-10", "2025-01-10", "standard", "5", "1"],
    ]
    for entry in cup.entries.all():
        Licence.objects.create(player=entry.player, last_day="2025-01-09" if entry.player in (b, d) else None)
    assert download(officer)[1][-2:] == ["1", "Berg, Inès (P2)"]
    assert "=Rooks" in officer.get("/admin/organisers/?first=2025-01-01&last=2025-01-31").text


def test_a_leagues_games_count_in_the_period_in_which_they_were_played(registry, officer, players):
    league = registry.tournament("2025-01-01", "2025-06-30", players=players)
    for date in ("2025-01-10", "2025-02-10", "2025-02-20"):
        registry.play(*players[:2], "1-0", league, date=date)
    periods = (("2025-01-01", "2025-02-10"), ("2025-02-11", "2025-12-31"))
    assert [download(officer, *period)[1][-1] for period in periods] == ["2", "1"]
    assert download(officer, "2026-01-01", "2026-12-31")[1:] == []


def test_more_tournaments_take_no_more_queries(registry, officer, players):
    counts = []
    for more in (1, 3):
        for _ in range(more):
            registry.play(*players[:2], "1-0")
        with CaptureQueriesContext(connection) as made:
            download(officer)
        counts.append(len(made))
    assert counts[0] == counts[1]


def test_an_arbiters_tournament_that_has_ended_with_no_report_is_overdue(registry, officer, arbiter, players):
    def own(name, start="2025-01-10", status=Status.IN_PROGRESS):
        return registry.tournament(start, name=name, owner=arbiter.user, status=status)

    own("Silent")
    registry.play(*players[:2], "1-0", own("Unsubmitted"))
    registry.play(*players[:2], "1-0", own("Submitted", status=Status.SUBMITTED))
    own("Coming", timezone.localdate() + datetime.timedelta(2))
    own("Uploaded")
    Submission.objects.create(title="Uploaded", owner=arbiter.user, status=Submission.Status.WAITING)
    registry.tournament(name="The officer's", status=Status.IN_PROGRESS)
    for client in (officer, arbiter):
        (section,) = [each for each in client.get("/admin/").context["sections"] if "Overdue" in each]
        assert (section.count(">overdue<"), "Silent" in section, "Unsubmitted" in section) == (2, True, True)


def test_approving_typed_results_names_who_played_without_a_licence(registry, officer, players, event):
    a, b, c, d = players
    registry.play(a, b, "1-0", event)
    registry.play(c, d, "+-", event)
    assert "licence" not in officer.get(f"/admin/tournaments/{event.pk}/approve/").text
    Licence.objects.create(player=a)
    assert "Played without a licence: Berg, Inès (P2)." in officer.get(f"/admin/tournaments/{event.pk}/approve/").text
