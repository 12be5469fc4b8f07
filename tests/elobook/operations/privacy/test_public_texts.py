import datetime
import re

import pytest

from elobook.operations.players.edit import change_player
from elobook.operations.players.merge import merge
from elobook.operations.privacy.erase import erase
from elobook.operations.privacy.withhold import show_name, withhold
from elobook.operations.tournaments.approval import withdraw
from elobook.operations.tournaments.fide_report import as_report
from elobook.operations.tournaments.setup import save_tournament
from elobook.queries.moment import Moment
from elobook.queries.public_texts import public_texts
from ledger.models import Announcement, AuditEntry
from players.matching.remembered import remember_choices
from players.matching.values import Person
from players.models import FormerName
from players.register import Details
from ratings.changes.amend import correct
from ratings.models import Revision
from ratings.verify import verify
from tests.elobook.operations.reports.sheets import load, sheet
from tests.registry import day
from tournaments.models import Tournament


@pytest.fixture
def rivals(registry):
    born = {"birth_year": 1993, "birth_date": datetime.date(1993, 7, 19)}
    return registry.player(1800, name="Zwickl, Quirin", **born), registry.player(1800, name="Berg, Siri")


def in_public(text):
    return public_texts(Moment.now())(text)


def names():
    return list(map(in_public, Tournament.objects.order_by("pk").values_list("name", flat=True)))


@pytest.mark.parametrize(
    ("reason", "shown"),
    [
        ("Born 19.07.2013, not 19.07.1993", "Born […], not […]"),
        ("Born in July 2013, as was noticed on 3 March 2025", "Born in […], as was noticed on 3 March 2025"),
    ],
)
def test_the_reason_for_correcting_a_birthday_does_not_publish_it(registry, rivals, reason, shown):
    registry.play(*rivals, "1-0")
    registry.publish("2025-02")
    younger = Details.of(rivals[0])._replace(birth_year=2013, birth_date=datetime.date(2013, 7, 19))
    correct(lambda by: change_player(rivals[0], younger, by), registry.by.because(reason))
    assert Revision.objects.latest("pk").reason == shown
    assert AuditEntry.objects.filter(reason=reason).exists()


def test_a_reason_loses_the_bare_surname_and_the_former_name_of_a_withheld_player(registry, rivals):
    game = registry.play(*rivals, "1-0")
    registry.publish("2025-02")
    FormerName.objects.create(player=rivals[0], name="Moser, Quirin")
    withhold(rivals[0], registry.by)
    correct(lambda by: withdraw(game.tournament, by), registry.by.because("Zwickl (was Moser) never met Berg"))
    assert in_public(Revision.objects.latest("pk").reason) == "[…] (was […]) never met Berg"
    show_name(rivals[0], registry.by)
    assert in_public(Revision.objects.latest("pk").reason) == "Zwickl (was Moser) never met Berg"


def test_a_withheld_name_leaves_the_names_of_the_players_tournaments(registry, rivals):
    registry.tournament(name="Zwickl v Berg", players=rivals)
    registry.tournament(name="Zwickl Town Open", players=[*rivals, registry.player()])
    withhold(rivals[0], registry.by)
    load(sheet("1,P1,P2,1-0", name="Berg v Zwickl", start="2025-03-01"))
    assert names() == ["[…] v Berg", "Zwickl Town Open", "Berg v […]"]
    renamed = Tournament.objects.get(name="Zwickl Town Open")
    renamed.name = "Quirin Zwickl's Birthday Blitz"
    save_tournament(renamed, registry.by)
    assert names()[1] == "[…]'s Birthday Blitz"
    show_name(rivals[0], registry.by)
    assert names() == ["Zwickl v Berg", "Quirin Zwickl's Birthday Blitz", "Berg v Zwickl"]


def test_a_search_of_tournaments_goes_by_what_the_public_reads(client, registry, rivals):
    def found(words):
        return [one["name"] for one in client.get("/api/v1/tournaments/", {"search": words}).json()["results"]]

    registry.tournament(name="Quirin Zwickl Cup")
    registry.tournament(name="Zwickl Town Open")
    withhold(rivals[0], registry.by)
    assert [*map(found, ("zwickl", "quirin cup", "cup"))] == [["Zwickl Town Open"], [], ["[…] Cup"]]


def test_the_feed_announces_a_withheld_name_once(client, registry, rivals):
    withhold(rivals[0], registry.by)
    withhold(rivals[0], registry.by)
    changes = client.get("/api/v1/changes/").json()["results"]
    assert [(one["kind"], one["player"]) for one in changes] == [("withholding", "P1")]


@pytest.mark.parametrize("hide", [withhold, lambda player, by: erase(player.pk, by)])
def test_hiding_a_name_in_a_tournaments_moves_no_rating(registry, hide):
    """Without points in the first event it does not count, and 3/5 against 1800 gives 1800 + 50 (B.02 8.2)."""
    newcomer, rolf = registry.player(), registry.player(name="Anker, Rolf")
    opponents = [registry.player(1800) for _ in range(5)]
    for name, results in (("Anker Rolf Cup", ["0-1"] * 3), ("Berg Open", ["1-0"] * 3 + ["0-1"] * 2)):
        event = registry.tournament(name=name, players=opponents)
        for opponent, result in zip(opponents, results, strict=False):
            registry.play(newcomer, opponent, result, event)
    assert registry.publish()[newcomer] == 1850
    hide(rolf, registry.by)
    assert (names(), verify()) == (["[…] Cup", "Berg Open"], [])


def test_a_merge_with_a_withheld_record_withholds_the_name_there_too(registry, rivals):
    registry.tournament(name="Zwickl v Berg", players=rivals)
    twin = registry.player(name="Zwickl, Q.", is_withheld=True)
    correct(lambda by: merge(rivals[0], twin, by), registry.by.because("One person"))
    assert names() == ["[…] v Berg"]
    assert Announcement.objects.get(kind="withholding").details == {"player": "P1"}


@pytest.mark.parametrize("is_withheld_first", [False, True])
def test_one_who_did_not_play_leaves_every_public_text_of_a_tournament(client, registry, rivals, is_withheld_first):
    remember_choices([(Person("Tsvikl, Kvirin"), rivals[0].pk)], registry.by)
    if is_withheld_first:
        withhold(rivals[0], registry.by)
    texts = {"place": "At Quirin Zwickl's", "arbiter": "IA Q. Zwickl, Tor Dahl", "time_control": "Ask Kvirin Tsvikl"}
    cup = Tournament(name="Quirin Zwickl Cup", start=day("2025-01-10"), end=day("2025-01-10"), **texts)
    save_tournament(cup, registry.by)
    registry.enter(cup, rivals[1], team="Quirin Zwickl's pupils")
    registry.play(rivals[1], registry.player(1800), "1-0", cup)
    if not is_withheld_first:
        withhold(rivals[0], registry.by)
    for url in (f"/tournaments/{cup.pk}/", f"/api/v1/tournaments/{cup.pk}/", "/tournaments/", "/players/P2/"):
        shown = client.get(url).text
        assert "[…] Cup" in shown
        assert not re.search("Zwickl|Quirin|Tsvikl", shown)
    assert "IA […], Tor Dahl" in client.get(f"/tournaments/{cup.pk}/").text
    cup.refresh_from_db()
    assert as_report(cup, with_birth_dates=False).arbiter == texts["arbiter"]


def test_a_longer_report_still_finds_the_tournament_whose_name_has_a_gap(registry, rivals):
    registry.player(1800)
    withhold(rivals[0], registry.by)
    load(sheet("1,P2,P3,1-0", name="Quirin Zwickl Cup"))
    load(sheet("1,P2,P3,1-0", "2,P3,P2,1-0", name="Quirin Zwickl Cup"))
    assert (names(), Tournament.objects.get().games.count()) == (["[…] Cup"], 2)


def test_a_withheld_players_new_name_is_withheld_too(registry, rivals):
    registry.tournament(name="Quirin Moser Cup")
    withhold(rivals[0], registry.by)
    rivals[0].refresh_from_db()
    change_player(rivals[0], Details.of(rivals[0])._replace(name="Moser, Quirin"), registry.by)
    assert names() == ["[…] Cup"]
