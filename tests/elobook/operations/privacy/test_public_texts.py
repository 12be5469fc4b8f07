import datetime
import re

import pytest

from elobook.operations.players.edit import change_player, withhold
from elobook.operations.players.merge import merge
from elobook.operations.tournaments.approval import withdraw
from elobook.operations.tournaments.fide_report import as_report
from elobook.operations.tournaments.setup import save_tournament
from ledger.models import AuditEntry
from players.matching.remembered import remember_choices
from players.matching.values import Person
from players.models import FormerName
from players.register import Details
from ratings.changes.amend import correct
from ratings.models import Revision
from tests.elobook.operations.reports.sheets import load, sheet
from tests.registry import day
from tournaments.models import Tournament


@pytest.fixture
def rivals(registry):
    born = {"birth_year": 1993, "birth_date": datetime.date(1993, 7, 19)}
    return registry.player(1800, name="Zwickl, Quirin", **born), registry.player(1800, name="Berg, Siri")


def names():
    return list(Tournament.objects.order_by("pk").values_list("name", flat=True))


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
    withhold(rivals[0], True, registry.by)
    correct(lambda by: withdraw(game.tournament, by), registry.by.because("Zwickl (was Moser) never met Berg"))
    assert Revision.objects.latest("pk").reason == "[…] (was […]) never met Berg"


def test_a_withheld_name_leaves_the_names_of_the_players_tournaments(registry, rivals):
    registry.tournament(name="Zwickl v Berg", players=rivals)
    registry.tournament(name="Zwickl Town Open", players=[*rivals, registry.player()])
    withhold(rivals[0], True, registry.by)
    load(sheet("1,P1,P2,1-0", name="Berg v Zwickl", start="2025-03-01"))
    assert names() == ["[…] v Berg", "Zwickl Town Open", "Berg v […]"]
    renamed = Tournament.objects.get(name="Zwickl Town Open")
    renamed.name = "Quirin Zwickl's Birthday Blitz"
    save_tournament(renamed, registry.by)
    assert names()[1] == "[…]'s Birthday Blitz"


def test_a_merge_with_a_withheld_record_withholds_the_name_there_too(registry, rivals):
    registry.tournament(name="Zwickl v Berg", players=rivals)
    twin = registry.player(name="Zwickl, Q.", is_withheld=True)
    correct(lambda by: merge(rivals[0], twin, by), registry.by.because("One person"))
    assert names() == ["[…] v Berg"]


@pytest.mark.parametrize("is_withheld_first", [False, True])
def test_one_who_did_not_play_leaves_every_public_text_of_a_tournament(client, registry, rivals, is_withheld_first):
    remember_choices([(Person("Tsvikl, Kvirin"), rivals[0].pk)], registry.by)
    if is_withheld_first:
        withhold(rivals[0], True, registry.by)
    texts = {"place": "At Quirin Zwickl's", "arbiter": "IA Q. Zwickl, Tor Dahl", "time_control": "Ask Kvirin Tsvikl"}
    cup = Tournament(name="Quirin Zwickl Cup", start=day("2025-01-10"), end=day("2025-01-10"), **texts)
    save_tournament(cup, registry.by)
    registry.enter(cup, rivals[1], team="Quirin Zwickl's pupils")
    registry.play(rivals[1], registry.player(1800), "1-0", cup)
    if not is_withheld_first:
        withhold(rivals[0], True, registry.by)
    for url in (f"/tournaments/{cup.pk}/", f"/api/v1/tournaments/{cup.pk}/", "/tournaments/", "/players/P2/"):
        shown = client.get(url).text
        assert "[…] Cup" in shown
        assert not re.search("Zwickl|Quirin|Tsvikl", shown)
    assert "IA […], Tor Dahl" in client.get(f"/tournaments/{cup.pk}/").text
    cup.refresh_from_db()
    assert as_report(cup, with_birth_dates=False).arbiter == texts["arbiter"]


def test_a_longer_report_still_finds_the_tournament_whose_name_was_cleared(registry, rivals):
    registry.player(1800)
    withhold(rivals[0], True, registry.by)
    load(sheet("1,P2,P3,1-0", name="Quirin Zwickl Cup"))
    load(sheet("1,P2,P3,1-0", "2,P3,P2,1-0", name="Quirin Zwickl Cup"))
    assert (names(), Tournament.objects.get().games.count()) == (["[…] Cup"], 2)


def test_a_withheld_players_new_name_is_withheld_too(registry, rivals):
    registry.tournament(name="Quirin Moser Cup")
    withhold(rivals[0], True, registry.by)
    rivals[0].refresh_from_db()
    change_player(rivals[0], Details.of(rivals[0])._replace(name="Moser, Quirin"), registry.by)
    assert names() == ["[…] Cup"]
