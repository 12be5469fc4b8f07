"""Compiles the translations when the package is built or installed, so that nobody needs gettext."""

from pathlib import Path
from typing import Any

import polib
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileTranslations(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        for source in Path(self.root).glob("elobook/locale/*/LC_MESSAGES/django.po"):
            compiled = source.with_suffix(".mo")
            polib.pofile(str(source)).save_as_mofile(str(compiled))
            build_data["artifacts"].append(f"/{compiled.relative_to(self.root).as_posix()}")
