"""How release-0.1.0.tar.xz was made. It ran once, with that release's code, in an empty ELOBOOK_DATA folder:

    elobook migrate && elobook shell -c "$(cat make_registry.py)"

Never make it anew: it stands for what federations have stored. All its people are made up.
"""

import datetime
import json
import random
import sqlite3
import tarfile

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.utils import timezone
from players.memberships import move_to_clubs
from players.registering import Details
from ratings.amending import correct
from ratings.entering.approving import withdraw
from ratings.entering.boards import Board, Pairing
from ratings.entering.results import change_game
from ratings.formats.reading import read_list
from ratings.importing.submitting import Upload, approve_report, send_report_back, settle_report, submit_report
from ratings.moving_in.house_rules import adopt_rules
from ratings.moving_in.lists import ListOptions, import_list
from ratings.publishing import publish
from ratings.records.erasing import erase
from ratings.records.merging import merge
from ratings.records.player_changes import change_player, withhold
from tournaments.formats.rates import Rate
from tournaments.formats.results import Result

from elobook.accounts.operations import save_account
from elobook.accounts.roles import Role
from elobook.api.models import Token
from elobook.api.tokens import issue_token, revoke_token
from ledger.audit import Actor
from ledger.models import Door
from players.models import Club, Player
from ratings.models import Edition, HouseRules
from ratings.rules.months import parse_month, spell_month
from tests.registry import Registry
from tournaments.models import Tournament
from tournaments.submissions import Submission

timezone.localdate = lambda *_zone: datetime.date(2025, 6, 15)
settings.RATE_LIMITS = dict.fromkeys(settings.RATE_LIMITS, 0)
registry, draw = Registry(), random.Random(1)
by = registry.by = Actor("olga", Door.ADMIN)

olga, arne, closed = User(username="olga"), User(username="arne"), User(username="closed")
for user, role in ((olga, Role.OFFICER), (arne, Role.ARBITER), (closed, Role.ARBITER)):
    user.set_password("a long enough phrase")
    save_account(by, user, role)
secrets = {name: issue_token(user, name, by) for name, user in (("good", arne), ("revoked", arne), ("closed", closed))}
revoke_token(Token.objects.get(name="revoked"), by)
closed.is_active = False
save_account(by, closed, Role.ARBITER)

MEMBERS = """id,name,sex,birth_date,fide_id,club,rating
A1,"Anker, Rolf",M,1980-02-03,1500011,Rooks,1900
A2,"Fjell, Frida",F,2011-03-14,1500022,Rooks,1650
A3,"Петрова, Мария",F,2012-07-19,1500033,Knights,1700
A4,"Rookwell, Ada",F,1990-01-05,,Knights,2410
A5,"Pawnsen, Inès",F,2008-11-30,,Rooks,1800
A6,"Bishopson, Bo",M,1955-05-06,,Knights,1800
A7,"Castleby, Cy",M,1971-08-09,,Rooks,1800
A8,"Gambitz, Gus",M,1999-09-10,,Knights,1800
A9,"Zugzwanger, Zoe",F,2001-10-11,,Rooks,1800
A10,"Newcomer, Ned",M,1995-12-13,,Knights,
A11,"Rookwel, A.",F,,,,2100
A12,"Shyler, Sam",M,1985-04-02,,Rooks,1500
"""
past = 'id,name,rating\nA1,"Anker, Rolf",%d\nA4,"Rookwell, Ada",2350\nOLD,"Former, Fred",1700\n'
import_list(read_list(MEMBERS.encode()), ListOptions(parse_month("2025-01")), by)
for month, rating in (("2023-07", 1850), ("2024-07", 1875)):
    import_list(read_list((past % rating).encode()), ListOptions(parse_month(month), archive=True), by)
player = {one.national_id: one for one in Player.objects.all()}
adopt_rules(HouseRules(since=parse_month("2025-04"), floor=1000, k_normal=24), by)


def upload(name, start, end, games, more=""):
    rows = [f"tournament,start,end,round,white,black,result{more}", *(f'"{name}",{start},{end},{one}' for one in games)]
    return submit_report([Upload(f"{start}.csv", "\n".join(rows).encode())], arne, Actor("arne", Door.ADMIN))[0]


def approved(submission, **choices):
    settle_report(submission, {"late": True} | choices, by)
    approve_report(submission, by)
    return submission.tournaments.get()


def swiss(ids, rounds):
    for number in range(1, rounds + 1):
        draw.shuffle(ids)
        for white, black in zip(ids[::2], ids[1::2], strict=False):
            yield f"{number},{white},{black},{draw.choice(['1-0', '0-1', '1/2-1/2', '1-0', '0-1', '+-'])}"


def corrected(operation, reason):
    correct(operation, by.because(reason))


# The newcomer's first rating rests on the order of these two, which start on one day. Their names give the order.
for name, results in (("Berg Open", ["1-0"] * 3 + ["0-1"] * 2), ("Alder Cup", ["0-1"] * 3)):
    opponents = [player[f"A{number}"] for number in range(5, 10)]
    event = registry.tournament(name=name, players=opponents)
    for opponent, result in zip(opponents, results, strict=False):
        registry.play(player["A10"], opponent, result, event)
everyone = [f"A{number}" for number in (1, 2, 3, 4, 5, 6, 7, 8, 9, 12)]
winter = approved(upload("Rolf Anker Winter Cup", "2025-01-15", "2025-01-19", swiss(everyone, 3)))
match = approved(upload("Anker v Fjell", "2025-01-22", "2025-01-23", ["1,A1,A2,1-0", "2,A2,A1,1/2-1/2"]))
approved(upload("Кубок Марии Петровой", "2025-01-25", "2025-01-25", swiss(everyone, 3)), rate=Rate.RAPID.value)
festival = registry.tournament("2025-01-27", name="Sam Shyler Open", place="At Rolf Anker's", arbiter="IA Rolf Anker")
registry.enter(festival, player["A1"], team="Frida Fjell's pupils")
registry.play(player["A11"], player["A1"], "1-0", festival)
registry.play(player["A6"], None, "H", festival)
guest = registry.player(name="Visitor, Vi", national_id="G1", is_guest=True, federation="SWE")
registry.enter(festival, guest, adopted_rating=2000)
registry.play(guest, player["A7"], "0-1", festival)
publish(parse_month("2025-02"), by)

teams = {"Rooks": ["A1", "A2", "A5"], "Knights": ["A4", "A3", "A6"], "Pawns": ["A7", "A8", "A9"]}
days = [("2025-02-08", "Rooks", "Knights"), ("2025-03-08", "Knights", "Pawns"), ("2025-04-12", "Pawns", "Rooks")]
boards = [
    f"{number},{white},{black},{draw.choice(['1-0', '0-1', '1/2-1/2'])},{day},{home},{away}"
    for number, (day, home, away) in enumerate(days, 1)
    for white, black in zip(teams[home], teams[away], strict=True)
]
approved(upload("Winter League", "2025-02-08", "2025-04-12", boards, ",date,white_team,black_team"))
mistake = approved(upload("Twice Cup", "2025-02-20", "2025-02-20", swiss(everyone, 1)))
move_to_clubs({player["A5"].pk: "Knights"}, datetime.date(2025, 3, 1), by)
publish(parse_month("2025-05"), by)

seen = Pairing.of(game := match.games.earliest("pk"))
reversal = Board(seen._replace(result=Result.BLACK_WINS), game.pk, seen)
corrected(lambda by: change_game(match, reversal, by), "Anker and Fjell signed the wrong sheet")
corrected(lambda by: withdraw(mistake, by), "Reported twice, as Мария Петрова noticed")
corrected(lambda by: merge(player["A4"], player["A11"], by), "One person")
younger = Details.of(player["A1"])._replace(birth_year=2010, birth_date=datetime.date(2010, 2, 3))
corrected(lambda by: change_player(player["A1"], younger, by), "Anker was born on 03.02.2010")

approved(upload("May Cup", "2025-05-10", "2025-05-11", swiss(everyone, 2)))
registry.play(player["A6"], player["A7"], "1-0", registry.tournament("2025-06-10", "2025-06-20", status="open"))
upload("June Cup", "2025-06-01", "2025-06-01", ["1,Bo Bishopson,Cy Castleby,1-0", "1,Gus Gambitz,A9,0-1"])
upload("Junior Cup", "2025-06-02", "2025-06-02", ["1,Frida Fjell,Inès Pawnsen,1-0"])
send_report_back(upload("Late Cup", "2025-06-03", "2025-06-03", ["1,A8,A7,1-0"]), "Check round 1", by)
submit_report([Upload("letter.txt", b"Dear officer, Gus Gambitz won.")], arne, by)

for name in ("A1", "A2", "A3", "A12"):
    withhold(player[name], True, by)
withhold(player["A12"], False, by)
erase(player["A2"].pk, by.because("Her parents asked"))
call_command("verify")

paths = ["lists/", "players/", "players/?search=rookwell", "players/?ids=A1,A11", "tournaments/", "clubs/", "changes/"]
paths += ["overview/", "statistics/", "tournaments/?status=withdrawn", "tournaments/?search=anker"]
paths += [f"lists/{rate.slug}/{month}/" for rate in Rate for month in ("live", "current")]
paths += [f"lists/standard/2025-05/?{only}" for only in ("sex=F", "max_age=18", "club=1", "inactive=only")]
paths += [f"tournaments/{key}/" for key in Tournament.objects.values_list("pk", flat=True)]
paths += [f"clubs/{key}/{part}" for key in Club.objects.values_list("pk", flat=True) for part in ("", "players/")]
paths += [f"reports/{key}/" for key in Submission.objects.values_list("pk", flat=True)]
living = list(Player.objects.filter(merged_into=None).values_list("national_id", flat=True))
parts = ("", "history/", "games/", "live/", "tournaments/", "results/", "rating/?date=2025-03-10")
paths += [f"players/{one}/{part}" for one in living for part in parts] + ["players/A5/head-to-head/?opponent=A6"]
for edition in Edition.objects.all():
    named, number = f"{Rate(edition.rate).slug}/{spell_month(edition.month)}", f"edition={edition.number}"
    paths.append(f"lists/{named}/?{number}&inactive=include")
    played = edition.rate == Rate.STANDARD or named == "rapid/2025-02"
    paths += [f"players/{one}/calculations/{named}/?{number}" for one in living if played]
client = Client(SERVER_NAME="localhost", headers={"Authorization": f"Bearer {secrets['good']}"})
answers = {path: answer.json() for path in paths if (answer := client.get(f"/api/v1/{path}")).status_code == 200}

folder = settings.DATA_FOLDER
(folder / "answers.json").write_text(json.dumps({"secrets": secrets, "answers": answers}))
call_command("backup", folder / "backup.zip")
connection.close()
sqlite3.connect(folder / "registry.sqlite3").executescript("PRAGMA wal_checkpoint(TRUNCATE); VACUUM").connection.close()
with tarfile.open(folder / "release-0.1.0.tar.xz", "w:xz") as archive:
    for name in ("registry.sqlite3", "backup.zip", "answers.json"):
        archive.add(folder / name, name)
print(len(answers), "answers; not given:", sorted({path.split("/")[0] for path in set(paths) - set(answers)}))
