import pytest
from django.core.management import CommandError, call_command

from ledger.models import Announcement
from ratings.models import FideRating
from ratings.verify import verify
from tournaments.models import Entry, Game


def merge(keep, drop, *options):
    call_command("merge_players", keep.national_id, drop.national_id, "--reason", "One person", *options)


def unmerge(drop):
    call_command("unmerge_player", drop.national_id, "--reason", "Two people")


def records():
    return list(Game.objects.order_by("pk").values()), list(Entry.objects.order_by("pk").values())


@pytest.fixture
def twins(registry):
    keep, drop, other = registry.player(2000), registry.player(1800), registry.player(2000)
    registry.play(drop, other, "1-0")
    assert registry.publish("2025-03") == {keep: 2000, drop: 1815, other: 1985}  # 0.76 x 20
    return keep, drop, other


def test_a_merge_rerates_on_the_kept_opening_rating(registry, twins, capsys):
    keep, drop, other = twins
    merge(keep, drop)
    assert registry.ratings("2025-03") == {keep: 2010, other: 1990}
    assert "Player3, Test (P3)\tstandard\t2025-02..2025-03\t1985 -> 1990" in capsys.readouterr().out
    assert Announcement.objects.get(kind="merge").details == {"keep": "P1", "drop": "P2"}
    assert verify() == []


def test_a_dry_run_stores_nothing(registry, twins):
    keep, drop, _other = twins
    before = records()
    merge(keep, drop, "--dry-run")
    assert (records(), registry.ratings("2025-03")[drop]) == (before, 1815)


def test_undoing_restores_both_and_leaves_later_games_where_they_were_entered(registry, twins):
    keep, drop, other = twins
    tournament = Game.objects.get().tournament
    merge(keep, drop)
    later = registry.play(keep, other, "0-1", tournament)
    unmerge(drop)
    assert registry.ratings("2025-03") == {keep: 2000, drop: 1815, other: 1985}
    assert Game.objects.get(pk=later.pk).white == keep
    assert {entry.player for entry in tournament.entries.all()} == {keep, drop, other}
    assert verify() == []


def test_one_entered_twice_loses_the_byes_and_gets_them_back(registry):
    keep, drop, first, second = (registry.player(2000) for _ in range(4))
    tournament = registry.tournament()
    for number, (playing, idle, opponent) in enumerate([(keep, drop, first), (drop, keep, second)], 1):
        registry.play(playing, opponent, "1-0", tournament, round=number)
        registry.play(idle, None, "Z", tournament, round=number)
    before = records()
    merge(keep, drop)
    assert (registry.live()[keep], Game.objects.count(), Entry.objects.count()) == (2020, 2, 3)
    unmerge(drop)
    assert records() == before


def test_a_missing_birth_year_is_taken_over_and_given_back(registry):
    keep, drop = registry.player(1600), registry.player(birth_year=2012)
    registry.publish()
    merge(keep, drop)
    assert keep.standings.order_by("pk").last().k == 40
    unmerge(drop)
    assert keep.standings.order_by("pk").last().k == 20


def test_two_who_have_met_cannot_be_merged(twins):
    _keep, drop, other = twins
    with pytest.raises(CommandError, match="two people"):
        merge(other, drop)


def test_two_who_played_in_one_round_cannot_be_merged(registry):
    keep, drop, first, second = (registry.player(2000) for _ in range(4))
    tournament = registry.play(keep, first, "1-0", round=1).tournament
    registry.play(second, drop, "1-0", tournament, round=1)
    with pytest.raises(CommandError, match="each have a game in round 1"):
        merge(keep, drop)


def test_an_adopted_rating_and_fides_figures_go_to_the_kept_record_and_back(registry):
    keep, drop, other = registry.player(), registry.player(fide_id=111111), registry.player(1800)
    FideRating.objects.create(player=drop, fide_id=111111, month=24300, standard=1750)
    tournament = registry.tournament(players=[keep, other])
    registry.enter(tournament, drop, adopted_rating=1800)
    registry.play(drop, other, "1-0", tournament)
    assert registry.publish() == {drop: 1820, other: 1790}  # a seed's K is 40
    before = records()
    merge(keep, drop)
    assert (registry.ratings("2025-02"), FideRating.objects.get().player) == ({keep: 1820, other: 1790}, keep)
    unmerge(drop)
    assert (records(), FideRating.objects.get().player, verify()) == (before, drop, [])
