"""The backup file: a zip archive with a member for each table and a manifest. Zip keeps a checksum of each."""

import io
import os
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import orjson
from django.utils.translation import gettext as _

from ledger.backup.rows import BLOCK_BYTES
from ledger.writing import Refused

FORMAT_VERSION = 1
MANIFEST = "elobook-backup.json"
LARGEST_MANIFEST = 2**20
# What zipfile raises for a broken archive depends on which byte is wrong.
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, LookupError, RuntimeError, TypeError, ValueError)


@dataclass(frozen=True)
class Table:
    columns: list[str]
    rows: int
    last_id: int


@dataclass(frozen=True)
class Manifest:
    made: str
    release: str
    is_demo: bool
    migrations: list[tuple[str, str]]
    tables: dict[str, Table]
    format_version: int = FORMAT_VERSION

    @property
    def rows(self) -> int:
        return sum(table.rows for table in self.tables.values())


@contextmanager
def new_archive(path: Path) -> Iterator[zipfile.ZipFile]:
    """The file gets its name only when it is whole and on the disk. Only its owner can read it."""
    if not path.parent.is_dir():
        raise Refused(_("%(folder)s: there is no such folder.") % {"folder": path.parent})
    try:
        # It has no name while it grows, so whatever stops the backup leaves nothing behind.
        with tempfile.TemporaryFile(dir=path.parent) as draft:
            with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
                yield archive
            _put_in_place(draft, path)
    except OSError as error:
        message = _("%(file)s cannot be written: %(cause)s. No backup was made.")
        raise Refused(message % {"file": path, "cause": error.strerror}) from error


def _put_in_place(draft: IO[bytes], path: Path) -> None:
    handle, copy = tempfile.mkstemp(dir=path.parent, prefix=f"{path.name}.", suffix=".partial")
    try:
        with os.fdopen(handle, "wb") as file:
            draft.seek(0)
            shutil.copyfileobj(draft, file)
            file.flush()
            os.fsync(file.fileno())
        Path(copy).replace(path)
    finally:
        Path(copy).unlink(missing_ok=True)


def open_table(archive: zipfile.ZipFile, name: str) -> IO[bytes]:
    member = f"tables/{name}.tsv"
    if archive.mode == "r":
        return archive.open(member)
    return io.BufferedWriter(archive.open(member, "w", force_zip64=True), BLOCK_BYTES)  # type: ignore[arg-type]


def write_manifest(archive: zipfile.ZipFile, manifest: Manifest) -> None:
    archive.writestr(MANIFEST, orjson.dumps(manifest, option=orjson.OPT_INDENT_2))


def is_backup(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return MANIFEST in archive.namelist()
    except _DAMAGE:
        return False


@contextmanager
def checked_archive(path: Path) -> Iterator[tuple[zipfile.ZipFile, Manifest]]:
    """Open a backup, having read it through once."""
    with path.open("rb") as file:
        if not is_backup(path):
            raise Refused(_("%(file)s is not an Elobook backup, or is damaged or cut short.") % {"file": path})
        with zipfile.ZipFile(file) as archive:
            try:
                manifest = _read_manifest(archive, path)
                for name in manifest.tables:
                    with open_table(archive, name) as rows:
                        while rows.read(BLOCK_BYTES):
                            pass
            except _DAMAGE as error:
                raise damaged(path, error) from error
            yield archive, manifest


def damaged(path: Path, cause: object) -> Refused:
    return Refused(_("%(file)s is damaged: %(cause)s. Use another copy.") % {"file": path, "cause": cause})


def _read_manifest(archive: zipfile.ZipFile, path: Path) -> Manifest:
    with archive.open(MANIFEST) as member:
        values = orjson.loads(member.read(LARGEST_MANIFEST))
    if values["format_version"] != FORMAT_VERSION:
        raise from_later_release(path)
    values["migrations"] = [(str(app), str(name)) for app, name in values["migrations"]]
    values["tables"] = {
        name: Table([*map(str, table["columns"])], int(table["rows"]), int(table["last_id"]))
        for name, table in dict(values["tables"]).items()
    }
    return Manifest(**values)


def from_later_release(path: Path) -> Refused:
    return Refused(_("%(file)s was made by a later release of Elobook. Upgrade, then restore it.") % {"file": path})
