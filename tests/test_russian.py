"""The catalogue against the texts that the source marks today. `make messages` brings it in step."""

import datetime
import re
import shutil
from contextlib import chdir
from pathlib import Path

import polib
import pytest
from django.core.management import call_command
from django.test import override_settings
from django.utils import translation

from ratings.months import Month
from ratings.rules.months import month_of

ROOT = Path(__file__).parent.parent
PACKAGES = ["elobook", "ledger", "players", "ratings", "tournaments"]
# What must reach a translation unchanged: placeholders, markup and the options of commands.
FIXED_PARTS = re.compile(r"%\(\w+\)[.\d]*[a-z]|%[sd]?|\{\w*\}|</?\w[^>]*>|--[a-z][a-z-]*")


@pytest.fixture(scope="module")
def catalogue():
    return polib.pofile(ROOT / "elobook/locale/ru/LC_MESSAGES/django.po")


def texts_of(entries):
    return {(entry.msgctxt, entry.msgid, entry.msgid_plural) for entry in entries}


def forms_of(entry):
    return list(entry.msgstr_plural.values()) or [entry.msgstr]


def fixed_parts(text):
    return set(FIXED_PARTS.findall(text.replace("%%", "")))


@pytest.mark.skipif(not shutil.which("xgettext"), reason="gettext is not installed")
def test_the_catalogue_holds_every_marked_text_and_no_other(catalogue, tmp_path):
    for package in PACKAGES:
        shutil.copytree(ROOT / package, tmp_path / package, ignore=shutil.ignore_patterns("locale", "__pycache__"))
    with chdir(tmp_path), override_settings(LOCALE_PATHS=[tmp_path / "locale"]):
        call_command("makemessages", locale=["ru"], verbosity=0)
    marked = texts_of(polib.pofile(tmp_path / "locale/ru/LC_MESSAGES/django.po"))
    assert marked - texts_of(catalogue) == set(), "missing"
    assert texts_of(catalogue) - marked == set(), "no longer in the source"


def test_no_entry_is_empty_fuzzy_or_obsolete(catalogue):
    assert [entry.msgid for entry in catalogue if not entry.translated()] == []


def test_every_plural_has_all_four_forms(catalogue):
    assert [entry.msgid for entry in catalogue if entry.msgid_plural and len(entry.msgstr_plural) != 4] == []


def test_translations_keep_their_placeholders(catalogue):
    # Russian's singular also serves 21 and 31, so every form needs the placeholders of the English plural.
    assert [
        form
        for entry in catalogue
        for form in forms_of(entry)
        if fixed_parts(form) != fixed_parts(entry.msgid_plural or entry.msgid)
    ] == []


@pytest.mark.parametrize(("count", "expected"), [(1, "партия"), (3, "партии"), (11, "партий"), (21, "партия")])
def test_a_noun_agrees_with_its_number(count, expected):
    with translation.override("ru"):
        assert translation.ngettext("%(count)s game", "%(count)s games", count) == f"%(count)s {expected}"


@pytest.mark.parametrize(("language", "expected"), [("ru", "март 2026"), ("en", "March 2026")])
def test_a_month_is_spelt_as_inside_a_sentence(language, expected):
    with translation.override(language):
        assert Month(month_of(datetime.date(2026, 3, 1))).name == expected


def test_the_admin_answers_in_the_browsers_language(client, db):
    with translation.override(None):  # or the request's language would stay active
        assert "Забыли пароль?" in client.get("/admin/login/", headers={"Accept-Language": "ru"}).text


def test_a_command_gives_a_readers_findings_in_the_registrys_language(new_installation, tmp_path):
    sheet = tmp_path / "games.csv"
    sheet.write_text("white,black,result\nAnker,Berg,7-1\n")
    checked = new_installation.run("check_report", sheet, ELOBOOK_LANGUAGE="ru")
    assert "Ошибка: games.csv, строка 2: «7-1» — не результат." in checked.stderr
