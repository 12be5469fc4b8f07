"""The manual's commands work in the order in which a new officer meets them, and its links lead somewhere."""

import csv
import re
import shlex
import zipfile
from pathlib import Path

import pytest
from django.core.management import call_command, get_commands, load_command_class

from elobook.cli import main
from ledger.triggers import drop_triggers
from tests.elobook.formats.reports.samples import row

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
READING_ORDER = ["house-rules", "moving-in", "report-files", "officers", "season", "corrections", "server"]
COMMANDS = sorted(name for name, app in get_commands().items() if app == "elobook")
DJANGOS_OPTIONS = {"--version", "--settings", "--pythonpath", "--traceback", "--no-color", "--force-color"}
FIDE_LIST = (
    "<playerslist><player><fideid>111111</fideid><name>Anker, Rolf</name><country>NOR</country>"
    "<rating>1800</rating><k>20</k><birthday>1970</birthday></player></playerslist>"
)


def spring_open(white, black):
    heading = ["012 Spring Open", "042 2026/03/14", "052 2026/03/15"]
    return "\n".join([*heading, row(1, "Berg, Boris", f"2 w {white}"), row(2, "Cole, Carl", f"1 b {black}")])


FILES = {
    "members.csv": """id,name,birth_year,fide_id
N1001,"Anker, Rolf",1970,111111
N1002,"Berg, Boris",1971,
N1003,"Cole, Carl",1972,
N1004,"Dahl, Dina",1973,
N1005,"Anker, R.",1970,
""",
    "ratings.csv": 'id,name,rating,k\nN1002,"Berg, Boris",1800,20\nN1003,"Cole, Carl",1800,20\n',
    "july.csv": 'id,name,rating\nN1001,"Anker, Rolf",1900\n',
    "past/list-2019-08.csv": 'id,name,rating\nN1001,"Anker, Rolf",1910\n',
    "past/list-2019-09.csv": 'id,name,rating\nN1001,"Anker, Rolf",1920\n',
    "history.csv": "tournament,start,end,white,black,result\nWinter Cup,2026-01-10,2026-01-10,N1002,N1003,1/2-1/2\n",
    "open.trf": spring_open(1, 0),
    "corrected.trf": spring_open(0, 1),
    "juniors.csv": 'tournament,date,white,black,result\nJunior Cup,2026-03-14,"Eng, Edda","Foss, Finn",1-0\n',
}


def shell_commands(page):
    """The words after `elobook` on each line of the page's shell blocks."""
    blocks = "".join(re.findall(r"```sh\n(.*?)```", page.read_text(), re.DOTALL))
    lines = re.findall(r"^(?:\w+=\S+ )*(?:\.venv/bin/)?elobook (.*)", blocks, re.MULTILINE)
    return [shlex.split(line, comments=True) for line in lines]


def parser_of(name):
    return load_command_class(get_commands()[name], name).create_parser("elobook", name)


@pytest.fixture
def officers_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("past").mkdir()
    abroad = re.search(r"```\n(round,colour.*?)```", (ROOT / "docs/officers.md").read_text(), re.DOTALL)[1]
    for name, text in (FILES | {"games.csv": abroad}).items():
        Path(name).write_text(text)
    with zipfile.ZipFile("players_list.zip", "w") as archive:
        archive.writestr("players_list_xml_foa.xml", FIDE_LIST)


def ratings_of_april(*options):
    call_command("export_list", "2026-04", "--output", "april.csv", *options)
    rows = csv.DictReader(Path("april.csv").read_text("utf-8-sig").splitlines())
    return [listed["rating"] for listed in sorted(rows, key=lambda listed: listed["id"]) if "N" in listed["id"]]


def test_the_commands_take_a_federation_from_moving_in_to_a_restored_backup(transactional_db, officers_files):
    for page in READING_ORDER:
        for name, *words in shell_commands(ROOT / f"docs/{page}.md"):
            if name == "start":  # it would not return; the server has tests of its own
                continue
            if name == "restore":  # the manual points it at an empty registry
                drop_triggers()
                call_command("flush", interactive=False)
            call_command(name, *(path for word in words for path in (Path().glob(word) if "*" in word else [word])))
    # Anker, on 1800 with K 20, beat 2000 and drew with 1800 abroad: 20 x (1.5 - 0.24 - 0.5) = 15.2.
    # Berg's win over his equal, worth 10, was corrected into a loss.
    assert ratings_of_april("--edition", "1") == ["1815", "1810", "1790"]
    assert ratings_of_april() == ["1815", "1790", "1810"]


def test_every_page_with_commands_is_run():
    assert {page.stem for page in PAGES if shell_commands(page)} <= {*READING_ORDER, "README", "first-list"}


@pytest.mark.parametrize("name", sorted(set(COMMANDS) - {"migrate"}))  # whose options are Django's
def test_a_command_and_each_option_in_its_help_are_in_the_manual(name):
    pages = [text for page in PAGES if f"elobook {name}" in (text := page.read_text())]
    options = set(re.findall(r"--[a-z-]+", parser_of(name).format_help().split("\n\n")[0]))
    assert pages
    assert options - set(re.findall(r"--[a-z-]+", "".join(pages))) <= DJANGOS_OPTIONS


def test_help_lists_the_registrys_own_commands(monkeypatch, capsys):
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "elobook.settings")
    monkeypatch.setattr("sys.argv", ["elobook", "help"])
    main()
    assert re.findall(r"^  (\w+) +[A-Z]", capsys.readouterr().out, re.MULTILINE) == COMMANDS


def test_the_commands_inside_sentences_are_well_formed():
    quoted = [line for page in PAGES for line in re.findall(r"`elobook ([a-z][^`]*)`", page.read_text())]
    assert quoted
    for name, *words in map(shlex.split, quoted):
        parser_of(name).parse_args(words)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", sorted(PAGES), ids=lambda page: page.name)
def test_relative_links_lead_to_a_file_and_a_heading(page):
    for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', page.read_text()):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link
