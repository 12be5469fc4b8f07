from ratings.verify import verify


def test_a_result_moves_both_live_ratings_at_once(registry):
    anna, bo, _idle = registry.player(2100), registry.player(2000), registry.player(1800)
    registry.publish("2025-01")
    registry.play(anna, bo, "0-1")
    assert registry.live() == {anna: 2087, bo: 2013}  # 0.64 x 20 = 12.8


def test_a_result_reaches_those_met_from_a_later_start_list(registry):
    anna, bo, cy, di = (registry.player(2000, k=40) for _ in range(4))
    registry.publish("2025-01")
    registry.play(anna, cy, "1/2-1/2", registry.tournament("2025-02-10"))
    registry.play(cy, di, "1/2-1/2", registry.tournament("2025-03-10"))
    registry.play(anna, bo, "1-0")
    # Anna is then 20 ahead of Cy, which is worth 0.03 x 40.
    assert registry.live() == {anna: 2019, bo: 1980, cy: 2001, di: 2000}
    assert verify() == []


def test_publishing_leaves_live_ratings_only_for_games_still_to_be_rated(registry):
    anna, bo, cy = (registry.player(2000) for _ in range(3))
    registry.play(anna, bo, "1-0")
    registry.play(bo, cy, "1-0", registry.tournament("2025-02-10"))
    registry.publish("2025-02")
    assert registry.live() == {bo: 2000, cy: 1990}  # 0.51 x 20 = 10.2
