from elobook.operations.players.merge import merge, unmerge
from players.models import Licence
from ratings.changes.amend import correct


def test_a_licence_and_a_title_are_added_shown_ended_and_deleted(desk, registry):
    player = registry.player()
    home, public = f"/admin/players/{player.pk}/", f"/api/v1/players/{player.national_id}/"
    assert desk.get(public).json()["licensed"] is None
    for _twice in range(2):
        desk.post(f"{home}licences/new/", {"first_day": "2020-09-01"})
    desk.post(f"{home}awards/new/", {"name": "КМС", "first_day": "2019-05-01", "last_day": "2022-04-30"})
    shown = desk.get(public).json()
    assert (shown["licensed"], [(award["name"], award["is_valid"]) for award in shown["awards"]]) == (
        True,
        [("КМС", False)],
    )
    licence = f"{home}licences/{Licence.objects.get().pk}/"
    assert "cannot be before" in desk.post(licence, {"first_day": "2020-09-01", "last_day": "2020-08-31"}).text
    desk.post(licence, {"first_day": "2020-09-01", "last_day": "2021-08-31"})
    assert "Not licensed today" in desk.get(home).text
    desk.post(f"{licence}delete/")
    assert not Licence.objects.exists()


def test_a_merge_carries_licences_and_titles_and_undoing_it_gives_them_back(registry):
    keep, drop = registry.player(), registry.player()
    own, brought, title = keep.licences.create(), drop.licences.create(), drop.awards.create(name="NM")
    by = registry.by.because("One person")
    correct(lambda by: merge(keep, drop, by), by)
    assert (set(keep.licences.all()), keep.awards.get()) == ({own, brought}, title)
    correct(lambda by: unmerge(drop, by), by)
    assert (keep.licences.get(), drop.licences.get(), drop.awards.get()) == (own, brought, title)
