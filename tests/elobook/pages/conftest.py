import datetime
import html
from types import SimpleNamespace

import pytest
from django.utils import translation
from django.utils.html import strip_tags

from players.models import Club, Membership
from ratings.changes.amend import amending, correct
from tests.registry import RESULTS


def words(response):
    """A page's text, with a space between any two elements."""
    return " ".join(html.unescape(strip_tags(response.text.replace("<", " <"))).split())


@pytest.fixture(autouse=True)
def _in_english_afterwards():
    """A request leaves its language active in the thread."""
    yield
    translation.deactivate()


@pytest.fixture
def read(client, db):
    def text_of(address, status=200, **options):
        response = client.get(address, follow=True, **options)
        assert response.status_code == status
        return words(response)

    return text_of


@pytest.fixture
def federation(registry):
    """February's list rates the Winter Open; one game of the Spring Cup is live.

    By the Handbook's table Anker (1800, K 20) expects 0.36 against Berg, and 0.92 against Dahl, 450 counted as 400.
    The win gives 12.8 and the draw costs 8.4, which leaves him on 1804. Berg (1900) loses 12.8: 1887.
    """
    born = datetime.date(2013, 7, 19)
    anker = registry.player(1800, name="Anker, Rolf", national_id="N/1", sex="M", birth_year=1980, fide_id=1500015)
    berg = registry.player(1900, name="Берг, Анна", sex="F", title="WCM", birth_year=1960)
    dahl = registry.player(1350, name="Dahl, Ida", sex="F", birth_year=2013, birth_date=born)
    hidden = registry.player(1700, name="Zwicklbauer, Quirin", is_withheld=True, birth_year=2013, birth_date=born)
    novice = registry.player(name="<b>Eng</b>, Tor")
    club = Club.objects.create(name="Harbour Knights", region="Coast")
    Membership.objects.bulk_create(Membership(player=one, club=club) for one in (anker, hidden, novice))

    winter = registry.tournament(name="Winter Open", place="Harbour")
    for player, team in ((anker, "Rooks"), (berg, "Pawns"), (dahl, "Pawns"), (hidden, "Rooks"), (novice, "Rooks")):
        registry.enter(winter, player, team=team)
    upset = registry.play(anker, berg, "1-0", winter, round=1)
    registry.play(hidden, dahl, "1-0", winter, round=1)
    registry.play(novice, None, "U", winter, round=1)
    registry.play(dahl, anker, "1/2-1/2", winter, round=2)
    registry.play(novice, hidden, "1/2-1/2", winter, round=2)
    registry.play(anker, novice, "1-0", winter, round=3)
    registry.play(berg, hidden, "+-", winter, round=3)
    registry.publish("2025-02")
    spring = registry.tournament("2025-02-10", name="Spring Cup", players=[anker, berg, hidden])
    registry.play(hidden, anker, "0-1", spring)

    def reverse_the_upset(by):
        with amending(by) as amendment:
            amendment.games(winter, [upset.pk])
            winter.games.filter(pk=upset.pk).update(result=RESULTS["0-1"])

    return SimpleNamespace(
        anker=anker,
        berg=berg,
        dahl=dahl,
        hidden=hidden,
        novice=novice,
        club=club,
        winter=winter,
        spring=spring,
        correct=lambda: correct(reverse_the_upset, registry.by.because("The scoresheets were swapped")),
    )
