import html

import pytest

from players.models import Player
from ratings.models import FideRating
from ratings.rules.months import parse_month
from tests.elobook.admin.tournaments.test_tournaments import hidden
from tournaments.models import Entry, Tournament

DETAILS = {"place": "Tromsø", "arbiter": "IA Eng, Per (1500001)", "deputies": "Ødegård, Liv 1500002; Li, Na 1500003"}


@pytest.fixture
def played(registry, event, players, settings):
    settings.FEDERATION_CODE = "NOR"
    Tournament.objects.update(time_control="90 мин + 30 сек", **DETAILS)
    registry.play(*players[:2], "1-0", event, round=1)
    registry.play(*players[2:], "0-1", event, round=1)
    for number, player in enumerate(players):
        Entry.objects.filter(player=player).update(fide_id=1500010 + number, fide_rating=2300 - number)
    return event


def trf(client, event):
    return client.get(f"/admin/tournaments/{event.pk}/trf/").content.decode("ascii").splitlines()


def missed(client, event):
    return html.unescape(client.get(f"/admin/tournaments/{event.pk}/for-fide/").text)


def test_the_file_has_every_record_that_fide_asks_for_in_plain_letters(officer, played, players):
    Player.objects.filter(pk=players[0].pk).update(name="Ладьин, Борис")
    lines = trf(officer, played)
    wanted = {"022 Tromso", "032 NOR", "112 Odegard, Liv 1500002", "112 Li, Na 1500003", "172 NOR FIDE", "222 5400+30"}
    assert wanted | {"132".ljust(91) + "25/01/10"} <= set(lines)
    rows = [(row[14:47].strip(), row[48:56], row[57:68].strip()) for row in lines if row.startswith("001")]
    assert rows[:2] == [("Ladin, Boris", "2300 NOR", "1500010"), ("Berg, Ines", "2299 NOR", "1500011")]
    assert "Nothing that FIDE asks for is missing." in missed(officer, played)


@pytest.mark.parametrize(("month", "rating"), [("2024-12", "    "), ("2025-01", "2111"), ("2025-02", "    ")])
def test_an_imported_fide_rating_serves_only_if_it_was_in_force(officer, played, players, month, rating):
    Entry.objects.update(fide_rating=None)
    FideRating.objects.create(player=players[0], fide_id=1500010, month=parse_month(month), standard=2111)
    assert next(row[48:52] for row in trf(officer, played) if row.startswith("001")) == rating


def test_what_fide_would_miss_is_said_before_the_download(officer, played, players, settings):
    settings.FEDERATION_CODE = ""
    Tournament.objects.update(place="", time_control="as usual", arbiter="Eng, Per", end="2025-01-12")
    Entry.objects.filter(player=players[3]).update(fide_id=None)
    Entry.objects.filter(player=players[0]).update(fide_rating=None)
    played.games.update(colours_known=False)
    page = missed(officer, played)
    for said in (
        "The federation's code.",
        "The town.",
        "Games whose colours are unknown: 2.",
        "A time control that can be read",
        "after the name under Details: Eng, Per.",
        "The days of these rounds: 1.",
        "before the event is rated: Dahl, Kari.",
        "unless they had none: Anker, Rolf.",
    ):
        assert said in page


def test_teams_are_left_out_once_a_player_has_played_for_two(officer, registry, played, players):
    played.games.update(white_team="North", black_team="South")
    assert [line.split() for line in trf(officer, played)[-2:]] == [
        ["013", "North", "1", "3"],
        ["013", "South", "2", "4"],
    ]
    registry.play(players[0], players[3], "1-0", played, round=2)
    played.games.filter(round=2).update(white_team="North B", black_team="South")
    assert not [line for line in trf(officer, played) if line.startswith("013")]
    assert "played for several: Anker, Rolf." in missed(officer, played)


def test_a_game_can_be_given_the_colours_that_its_report_lacked(officer, played):
    played.games.update(colours_known=False)
    url = f"/admin/games/{played.games.earliest('pk').pk}/"
    typed = {"white": "P2", "black": "P1", "result": 0, "round": 1, "colours_known": "on"}
    officer.post(url, hidden(officer.get(url)) | typed)
    assert "Games whose colours are unknown: 1." in missed(officer, played)
