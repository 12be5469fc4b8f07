from elobook.serving.catching_up import AN_HOUR, Watcher
from ratings.statistics.update import update_statistics


def test_lists_are_caught_up_with_at_once_and_other_changes_within_the_hour(registry):
    def update():
        updates.append(True)
        update_statistics()

    def updates_at(hours):
        updates.clear()
        watcher.look(hours * AN_HOUR)
        return bool(updates)

    updates, watcher = [], Watcher(update)
    registry.player(1800)
    assert not updates_at(0)
    registry.publish()
    assert [updates_at(0.1), updates_at(0.2), updates_at(5)] == [True, False, False]
    registry.player()
    assert updates_at(5.1)
    registry.player()
    assert [updates_at(5.2), updates_at(6.2), updates_at(9)] == [False, True, False]
