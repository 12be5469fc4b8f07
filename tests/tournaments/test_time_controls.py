import pytest

from tournaments.time_controls import coded, minutes_for


@pytest.mark.parametrize(
    ("text", "minutes"),
    [
        ("3+2", 5),
        ("90 min + 30 sec increment", 120),
        ("90'/40 + 30'/end + 30\"/move from move 1", 150),
        ("40/120, 60", 180),
        ("1h30 + 30s", 120),
        ("10 минут + 5 секунд на ход", 15),
        ("5400+30", 120),
        ("40/6000+30:900+30", 145),
    ],
)
def test_a_time_control_gives_the_minutes_for_sixty_moves(text, minutes):
    assert minutes_for(text) == minutes


@pytest.mark.parametrize("text", ["", "as usual", "25 min, 5 sec delay", "90 30 15", "100 min + 30 sec from move 41"])
def test_a_doubtful_time_control_gives_nothing(text):
    assert (minutes_for(text), coded(text)) == (None, "")


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("90+30", "5400+30"),
        ("5400+30", "5400+30"),
        ("40/120, 60", "40/7200:3600"),
        ("40/90, 30 + 30 sec", "40/5400+30:1800+30"),
        ("10 минут + 5 секунд на ход", "600+5"),
    ],
)
def test_a_time_control_is_coded_in_seconds_for_fide(text, code):
    assert coded(text) == code
