import shutil
from pathlib import Path

import polib
import pytest
from django.core.management import call_command

from elobook import pages


@pytest.mark.skipif(not shutil.which("xgettext"), reason="gettext is not installed")
def test_every_text_of_the_pages_has_a_translation(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(Path(pages.__file__).parent, tmp_path / "pages"))
    call_command("makemessages", locale=["ru"], no_obsolete=True, verbosity=0)
    catalogue = polib.pofile("locale/ru/LC_MESSAGES/django.po")
    assert catalogue.find("Head to head")
    assert [entry.msgid for entry in catalogue if not entry.translated()] == []
