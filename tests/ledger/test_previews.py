import pytest

from ledger import audit
from ledger.previews import previewed
from players.models import Club, Membership, Player
from ratings.changes.amend import NeedsConfirmation
from tests.ratings.changes.test_correction import changing_game
from tests.registry import RESULTS


def found_club(name, player, by, seen="", figures=()):
    with previewed(by, seen) as trial:
        audit.save(trial.by, "add", club := Club(name=name))
        audit.save(trial.by, "add", Membership(club=club, player=player), player.pk)
        trial.includes(*figures)
    return trial


def test_nothing_is_stored_until_the_token_comes_back(registry):
    anna = registry.player()
    shown = found_club("Rooks", anna, registry.by)
    assert (shown.is_stored, shown.is_stale, Club.objects.count()) == (False, False, 0)
    assert found_club("Rooks", anna, registry.by, shown.token).is_stored
    assert Player.objects.get(memberships__club__name="Rooks") == anna


def test_a_token_holds_though_new_records_get_other_keys(registry):
    anna, bo = registry.player(), registry.player()
    shown = found_club("Rooks", anna, registry.by)
    assert found_club("Pawns", bo, registry.by, found_club("Pawns", bo, registry.by).token).is_stored
    assert found_club("Rooks", anna, registry.by, shown.token).is_stored


@pytest.mark.parametrize(("name", "who", "figures"), [("Pawns", 0, [1]), ("Rooks", 1, [1]), ("Rooks", 0, [2])])
def test_a_token_confirms_no_other_outcome(registry, name, who, figures):
    players = registry.player(), registry.player()
    shown = found_club("Rooks", players[0], registry.by, figures=[1])
    confirmed = found_club(name, players[who], registry.by, shown.token, figures)
    assert (confirmed.is_stored, confirmed.is_stale, Club.objects.count()) == (False, True, 0)


def test_a_correction_inside_a_preview_is_asked_about_only_on_confirming(registry):
    anna = registry.player(2000)
    reverse = changing_game(registry.play(anna, registry.player(2000), "1-0"), result=RESULTS["0-1"])
    registry.publish()
    with previewed(registry.by, "") as shown:
        reverse(shown.by)
    with pytest.raises(NeedsConfirmation) as needed, previewed(registry.by, shown.token) as trial:
        reverse(trial.by)
    assert registry.ratings("2025-02")[anna] == 2010
    with previewed(registry.by.because("Reversed").confirming(needed.value.token), shown.token) as trial:
        reverse(trial.by)
    assert registry.ratings("2025-02")[anna] == 1990
