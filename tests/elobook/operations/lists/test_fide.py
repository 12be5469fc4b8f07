import io
import zipfile

import pytest

from elobook.formats.lists.read import read_list
from elobook.operations.lists.fide import import_fide, read_our_players
from ledger.writing import Refused
from ratings.models import FideHistory, FideRating
from ratings.rules.months import parse_month, spell_month
from tournaments.rates import Rate

HEADER = "ID Number      Name" + " " * 57 + "Fed Sex Tit  WTit OTit           FOA {month} Gms K  B-day Flag "


def single_list(*players, month="JAN25"):
    lines = [
        f"{fide_id:<15}{name:<61}NOR M   {title:<5}{'':<24}{rating:<6}0   20 1990       "
        for fide_id, name, title, rating in players
    ]
    return "\n".join([HEADER.format(month=month), *lines, ""]).encode()


def take(registry, data, rate=None, name="standard_rating_list.txt", month=None):
    return import_fide(read_our_players(io.BytesIO(data)), month and parse_month(month), rate, registry.by, name)


def stored():
    rows = FideRating.objects.order_by("fide_id")
    return [(spell_month(one.month), one.title, one.standard, one.rapid) for one in rows]


def test_only_our_players_figures_are_kept_and_only_changes_are_written(registry):
    rolf = registry.player(1800, name="Anker, Rolf", fide_id=1500001)
    registry.player(name="Berg, Ola", fide_id=1500002)
    ola, other = (1500002, "Berg, Ola", "", 1700), (1500003, "Lund, Kai", "GM", 2600)
    take(registry, single_list((1500001, "Anker, Rolf", "", 2290), ola, other))
    plan = take(registry, single_list((1500001, "Anker, Rolf", "FM", 2310), ola, other, month="FEB25"))
    assert (len(plan.changes), plan.unchanged, plan.month) == (1, 1, parse_month("2025-02"))
    assert stored() == [("2025-02", "FM", 2310, None), ("2025-01", "", 1700, None)]
    assert registry.live() == {rolf: 1800}
    with pytest.raises(Refused, match="has figures of February 2025 already"):
        take(registry, single_list(ola))


def test_a_single_list_changes_its_own_rate_of_play_alone(registry):
    registry.player(name="Anker, Rolf", fide_id=1500001)
    take(registry, single_list((1500001, "Anker, Rolf", "", 2290)))
    take(registry, single_list((1500001, "Anker, Rolf", "", 2100)), name="Rapid_rating_list.txt")
    assert stored() == [("2025-01", "", 2290, 2100)]


def test_a_renamed_zip_goes_by_the_name_inside_and_no_rate_of_play_is_guessed(registry):
    registry.player(name="Anker, Rolf", fide_id=1500001)
    data, zipped = single_list((1500001, "Anker, Rolf", "", 2100)), io.BytesIO()
    with zipfile.ZipFile(zipped, "w") as archive:
        archive.writestr("blitz_rating_list.txt", data)
    with pytest.raises(Refused, match="does not say whether it is standard, rapid or blitz"):
        take(registry, data, name="fide.txt")
    with pytest.raises(Refused, match="no ratings for this rate of play"):
        take(registry, zipped.getvalue(), Rate.STANDARD)
    take(registry, zipped.getvalue(), name="download (1).zip")
    assert FideRating.objects.values_list("standard", "blitz").get() == (None, 2100)
    assert read_list(zipped.getvalue()).rates == (Rate.BLITZ,)


def test_a_damaged_line_is_reported_and_nothing_is_stored(registry):
    registry.player(name="Anker, Rolf", fide_id=1500001)
    registry.player(name="Berg, Ola", fide_id=1500002)
    data = single_list((1500001, "Anker, Rolf", "", 2290), (1500002, "Berg, Ola", "", 1700))
    with pytest.raises(Refused, match=r"list\.txt, line 3"):
        take(registry, data.replace(b"Berg, Ola ", b"Berg, Ola"))
    assert stored() == []


def test_a_mistyped_fide_id_does_not_bring_a_strangers_title(registry):
    registry.player(name="Anker, Rolf", fide_id=1500003)
    plan = take(registry, single_list((1500003, "Lund, Kai", "GM", 2600)))
    assert stored() == []
    assert "Check the FIDE id" in plan.findings[0].message()


def history():
    return [(spell_month(one.month), one.standard, one.rapid) for one in FideHistory.objects.order_by("month")]


def test_each_import_is_kept_and_an_older_list_only_fills_in_the_history(registry):
    registry.player(name="Anker, Rolf", fide_id=1500001)
    for month, rating in (("JAN25", 2290), ("MAR25", 2290), ("APR25", "")):
        take(registry, single_list((1500001, "Anker, Rolf", "FM", rating), month=month))
    older = single_list((1500001, "Anker, Rolf", "", 2310), month="FEB25")
    take(registry, older, month="2025-02")
    take(registry, older, name="rapid.txt", month="2025-02")
    assert history() == [
        ("2025-01", 2290, None),
        ("2025-02", 2310, 2310),
        ("2025-03", 2290, None),
        ("2025-04", 0, None),
    ]
    assert stored() == [("2025-04", "FM", None, 2310)]
    assert not take(registry, older, month="2025-02").history
