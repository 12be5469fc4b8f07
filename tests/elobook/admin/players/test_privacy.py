import datetime
from pathlib import Path

import pytest
from django.contrib.admin.models import LogEntry
from django.db import connection

from elobook.operations.players.edit import change_player, delete_player
from elobook.operations.players.merge import merge, unmerge
from elobook.operations.privacy.erase import erase
from elobook.operations.privacy.traces import find_traces, identity_to_erase
from elobook.operations.privacy.withhold import withhold
from elobook.operations.reports.uploads.submissions import Upload, approve_report, submit_report
from elobook.operations.tournaments.approval import send_back
from ledger.database import refresh_statistics
from ledger.models import Announcement, AuditEntry
from ledger.writing import Refused
from players.clubs import move_to_clubs
from players.matching.remembered import remember_choices
from players.matching.values import Person
from players.models import Player, Ranking, RememberedChoice
from players.register import Details
from ratings.changes.amend import correct
from ratings.models import FideRating, Revision
from ratings.verify import verify
from tests.elobook.operations.reports import sheets
from tournaments.models import Tournament

BIRTHDAY = datetime.date(2011, 3, 14)
TRACES = ("quillfeather", "zebedee", "ravenscroft", "2011-03-14", "14.03.2011", "14 march", "987654321")


def traces_left(traces=TRACES):
    """Each table in whose bytes one of these stands."""
    found = set()
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f'SELECT * FROM "{table}"')
            cells = (cell for row in cursor.fetchall() for cell in row)
            held = b" ".join(bytes(c) if isinstance(c, bytes | memoryview) else str(c).encode() for c in cells).lower()
            found |= {table for trace in traces if trace.encode() in held}
    return found


def confirm(desk, url, *ticks, **typed):
    """Send the page's form, with the boxes beside these texts the other way round."""
    page = desk.get(url).context["ticks"]
    boxes = [(token, one.text, one.is_ticked) for token, one in page.texts]
    boxes += [(token, one.submission.title, one.is_ticked) for token, one in page.reports]
    ticked = [token for token, text, is_ticked in boxes if is_ticked != (text in ticks)]
    return desk.post(url, {"shown": page.shown, "tick": ticked, **typed})


def sheet(name, white, black):
    rows = f"tournament,start,end,round,white,black,result\n{name},2025-02-08,2025-02-08,1,{white},{black},1-0\n"
    return [Upload("quillfeather.csv", rows.encode())]


@pytest.fixture
def person(registry, officer):
    """Renamed, merged, corrected, reported and written about."""
    by = registry.by
    person = registry.player(1800, name="Ravenscroft, Zebedee", birth_year=1990, fide_id=987654321)
    double = registry.player(1800, name="Quillfeather, Zebedee", birth_date=BIRTHDAY)
    first, second = registry.player(1800, name="Berg, Siri"), registry.player(1800, name="Dahl, Tor")
    registry.play(person, first, "1-0", registry.tournament(name="Match Ravenscroft – Berg"))
    registry.play(double, second, "1-0", registry.tournament(arbiter="Zebedee Quillfeather"))
    registry.publish()
    move_to_clubs({person.pk: "Rooks", double.pk: "Knights"}, None, by)
    details = Details.of(person)._replace(name="Quillfeather, Zebedee", birth_date=BIRTHDAY)
    correct(lambda by: change_player(person, details, by), by.because("Zebedee was born on 14 March 2011"))
    correct(lambda by: merge(person, double, by), by.because("Quillfeather's second id (14.03.2011)"))
    FideRating.objects.create(player=person, fide_id=987654321, month=24300, standard=1750)
    remember_choices([(Person("Quillfeather, Z."), person.pk)], by)
    approve_report(submit_report(sheet("Winter Cup", "Zebedee Quillfeather", "P4"), officer, by)[0], by)
    send_back(Tournament.objects.get(name="Winter Cup"), "Did Quillfeather really win?", by)
    submit_report(sheet("Spring Cup", "P3", "Zebedee Quillfeather"), officer, by)
    LogEntry.objects.create(user=officer, action_flag=2, object_repr="Quillfeather, Zebedee (P1)")
    refresh_statistics()
    person.refresh_from_db()
    return person


def test_an_erasure_leaves_no_name_or_birthday_in_any_table_and_every_rating_verifies(desk, registry, person):
    ratings, live, entries = registry.ratings("2025-02"), registry.live(), AuditEntry.objects.count()
    holding = {"ledger_auditentry", "ratings_revision", "ratings_fiderating", "django_admin_log", "players_formername"}
    assert traces_left() > holding | {"tournaments_submittedfile", "tournaments_tournament"}
    posted = {"national_id": "p1", "reason": "Zebedee's parents asked"}
    assert confirm(desk, f"/admin/players/{person.pk}/erase/", **posted).status_code == 302
    assert traces_left() == set()
    assert (registry.ratings("2025-02"), registry.live(), verify()) == (ratings, live, [])
    assert not RememberedChoice.objects.exists()
    assert AuditEntry.objects.count() > entries
    assert Revision.objects.latest("pk").reason == "[…]'s second id ([…])"
    assert Announcement.objects.get(kind="erasure").details == {"player": "P1"}
    assert "Rooks" not in desk.get(f"/admin/audit/player/{person.pk}/").text
    for url in ("/admin/audit/", f"/admin/players/{person.pk}/", "/players/P1/", "/api/v1/changes/"):
        assert desk.get(url).status_code == 200
    with pytest.raises(Refused, match="has been erased"):
        correct(lambda by: unmerge(Player.objects.get(national_id="P2"), by), registry.by.because("Two"))


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL keeps old bytes until it is vacuumed")
def test_an_erasure_leaves_nothing_in_the_database_files(transactional_db, registry, person):
    def is_on_disk():
        database = Path(connection.settings_dict["NAME"])
        return any(b"Quillfeather" in file.read_bytes() for file in (database, Path(f"{database}-wal")))

    assert is_on_disk()
    erase(person.pk, registry.by)
    assert not is_on_disk()


def test_a_report_without_the_person_stays_open_and_loses_the_name_that_its_findings_quoted(desk, registry, officer):
    gone, *_others = registry.player(name="Quillfeather, Zebedee"), *(registry.player() for _ in range(3))
    sheets.load(sheets.sheet("1,P2,P3,1-0", "2,P3,P4,1-0", "3,P1,P2,1-0"))
    without = sheets.sheet("1,P2,P3,1-0", "2,P3,P4,1-0", "3,P4,P2,1-0")
    report, _is_new = submit_report([Upload("cup.csv", without)], officer, registry.by)
    assert "tournaments_submission" in traces_left()
    erase(gone.pk, registry.by)
    assert "Name withheld" in desk.get(f"/admin/reports/{report.pk}/").text
    report.refresh_from_db()
    assert (report.is_open, traces_left()) == (True, set())


def test_an_erasure_needs_the_right_id(desk, person):
    page = confirm(desk, f"/admin/players/{person.pk}/erase/", national_id="P3", reason="Asked")
    assert list(page.context["form"].errors) == ["national_id"]
    assert not Player.objects.filter(is_erased=True).exists()


def test_an_erasure_spares_a_namesake_and_a_town(registry):
    gone, namesake = registry.player(name="Berg, Siri"), registry.player(name="Berg, Siri")
    tournament = registry.tournament(name="Berg Open", players=[gone, namesake, registry.player()])
    erase(gone.pk, registry.by)
    assert Player.objects.get(pk=namesake.pk).name == "Berg, Siri"
    assert AuditEntry.objects.get(kind="player", record=namesake.pk).after["name"] == "Berg, Siri"
    assert Tournament.objects.get(pk=tournament.pk).name == "Berg Open"


def test_an_erasure_reaches_the_log_of_one_who_was_once_merged_with_the_person(registry):
    other = registry.player(name="Berg, Siri")
    gone = registry.player(name="Quillfeather, Zebedee", birth_date=BIRTHDAY, fide_id=987654321)
    correct(lambda by: merge(other, gone, by), registry.by.because("One"))
    correct(lambda by: unmerge(gone, by), registry.by.because("Two"))
    erase(gone.pk, registry.by)
    assert traces_left() == set()


def test_a_deleted_player_can_still_be_erased_from_the_log(desk, registry):
    gone = registry.player(name="Quillfeather, Zebedee", birth_date=BIRTHDAY)
    delete_player(gone, registry.by)
    url = f"/admin/players/{gone.pk}/erase/"
    assert url in desk.get(f"/admin/audit/player/{gone.pk}/").text
    desk.post(url, {"national_id": "P1", "reason": "Asked"})
    assert traces_left() == set()


def test_the_export_holds_all_about_the_person_and_no_withheld_opponent(desk, person):
    confirm(desk, f"/admin/players/{Player.objects.get(name='Berg, Siri').pk}/withhold/")
    answer = desk.get(f"/admin/players/{person.pk}/export/")
    held = answer.json()
    assert [(one["national_id"], one["birth_date"]) for one in held["records"]] == [
        ("P1", "2011-03-14"),
        ("P2", "2011-03-14"),
    ]
    assert "Ravenscroft, Zebedee" in held["former_names"]
    assert {one["club_name"] for one in held["memberships"]} == {"Rooks", "Knights"}
    # A junior's two wins over equals, at K 40.
    assert [(one["month"], one["rating"]) for one in held["lists"]] == [("2025-01", 1800), ("2025-02", 1840)]
    assert (len(held["games"]), held["fide_ratings"][0]["standard"], len(held["reports"])) == (3, 1750, 1)
    assert "Zebedee was born on 14 March 2011" in {one["reason"] for one in held["audit"]}
    assert "Siri" not in answer.text


def test_the_export_gives_away_nobody_else(desk, registry):
    own, hidden = registry.player(name="Dahl, Tor"), registry.player(name="Berg, Siri")
    other = registry.player(name="Quillfeather, Zebedee", birth_date=BIRTHDAY, fide_id=987654321)
    registry.enter(registry.tournament(name="Siri Berg and Tor Dahl Cup"), own, team="Siri Berg's pupils")
    correct(lambda by: merge(own, other, by), registry.by.because("Siri Berg says that they are one"))
    correct(lambda by: unmerge(other, by), registry.by.because("Two"))
    for player in (own, hidden):
        withhold(player, registry.by)
    answer = desk.get(f"/admin/players/{own.pk}/export/")
    assert answer.json()["entries"][0]["tournament_name"] == "[…] and Tor Dahl Cup"
    assert [word for word in ("siri", registry.by.name, *TRACES) if word in answer.text.lower()] == []


def test_a_name_is_withheld_and_shown_again(desk, rivals):
    url = f"/admin/players/{rivals[0].pk}/"
    desk.post(f"{url}withhold/")
    assert "Anker" not in desk.get("/players/P1/").text
    assert "Anker" in desk.get(url).text
    desk.post(f"{url}withhold/", {"show": ""})
    assert "Anker" in desk.get("/players/P1/").text


def test_a_withheld_name_leaves_the_public_reasons(desk, person):
    confirm(desk, f"/admin/players/{person.pk}/withhold/")
    editions = desk.get("/api/v1/lists/standard/2025-02/").json()["list"]["editions"]
    assert [one["reason"] for one in editions] == [None, "[…] was born on […]", "[…]'s second id ([…])"]


@pytest.mark.parametrize("step", ["withhold", "erase"])
def test_the_officer_is_shown_every_text_with_the_surname_or_an_id_and_has_the_last_word(desk, registry, step):
    frida = registry.player(name="Fjell, Frida", fide_id=1512345, national_id="N-204")
    likely = ["Frida Fjell Memorial", "Frida M. Fjell Cup", "In honour of 1512345"]
    others = ["Fjell Open", "For N-204", "Little Fjell's Birthday"]
    for name in [*likely, *others, "Frida's Open"]:
        registry.tournament(name=name)
    url = f"/admin/players/{frida.pk}/{step}/"
    shown = [(one.text, one.is_ticked) for _token, one in desk.get(url).context["ticks"].texts]
    assert shown == [(text, True) for text in likely] + [(text, False) for text in others]
    confirm(desk, url, "Frida Fjell Memorial", "Little Fjell's Birthday", national_id="N-204", reason="Asked")
    assert [one["name"] for one in desk.get("/api/v1/tournaments/").json()["results"]][::-1] == [
        *("Frida Fjell Memorial", "[…] Cup", "In honour of […]"),
        *("Fjell Open", "For N-204", "Little […]'s Birthday", "Frida's Open"),
    ]


def test_a_report_that_came_after_the_page_was_opened_is_shown_before_anything_is_erased(desk, registry, officer):
    gone = registry.player(name="Quillfeather, Zebedee")
    url, typed = f"/admin/players/{gone.pk}/erase/", {"national_id": "P1", "reason": "Asked"}
    shown = desk.get(url).context["ticks"].shown
    submit_report(sheet("Spring Cup", "Siri Berg", "Zebedee Quillfeather"), officer, registry.by)
    page = desk.post(url, typed | {"shown": shown}).text
    assert "nothing is stored yet" in page
    assert "will be withdrawn" in page
    assert not Player.objects.get().is_erased


def test_what_is_written_between_the_search_and_the_lock_is_erased_too(registry, officer):
    gone = registry.player(name="Quillfeather, Zebedee")
    traces = find_traces(identity_to_erase(gone.pk))
    submit_report(sheet("Zebedee Quillfeather Cup", "Siri Berg", "Zebedee Quillfeather"), officer, registry.by)
    erase(gone.pk, registry.by, traces)
    assert traces_left() == set()


def test_an_erasure_empties_a_file_that_could_not_be_read(registry, officer):
    gone = registry.player(name="Quillfeather, Zebedee")
    for text in ("Dear officer, Zebedee Quillfeather won.", "Dear officer, Siri Berg won."):
        submit_report([Upload("letter.txt", text.encode())], officer, registry.by)
    erase(gone.pk, registry.by)
    assert traces_left() == set()
    assert traces_left(["siri berg"]) == {"tournaments_submittedfile"}


def test_a_later_reason_cannot_publish_a_withheld_name(desk, registry, rivals):
    desk.post(f"/admin/players/{rivals[1].pk}/withhold/")
    junior = Details.of(rivals[0])._replace(birth_year=2010)
    correct(lambda by: change_player(rivals[0], junior, by), registry.by.because("As Siri Berg pointed out"))
    assert "As […] pointed out" in desk.get("/lists/standard/2025-02/").text


@pytest.mark.parametrize("action", ["withhold", "erase"])
def test_a_ranking_is_named_while_its_address_holds_the_surname(desk, registry, action):
    person = registry.player(name="Quillfeather, Zebedee")
    ranking = Ranking.objects.create(name="Q Cup", slug="quillfeather-cup", rate="standard", filters={})
    Ranking.objects.create(name="Juniors", slug="juniors", rate="standard", filters={})
    assert desk.get(f"/admin/players/{person.pk}/{action}/").context["ticks"].named == [ranking]
