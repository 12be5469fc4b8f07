"""A list that comes as the one file of a zip."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import PurePosixPath
from typing import IO

from elobook.formats.lists import limits
from tournaments.findings import Unreadable, gettext_noop

_BLOCK_BYTES = 1 << 20
_WORKBOOK_PARTS = {"[Content_Types].xml", "mimetype"}
# Besides its own error, zipfile gives these for a password, an unknown method and damaged offsets or names.
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)


def blocks_of(file: IO[bytes]) -> Iterator[bytes]:
    """The content of a seekable file, unzipped unless it is a workbook."""
    start = file.tell()
    is_zip = file.read(4) == b"PK\x03\x04"
    file.seek(start)
    if is_zip:
        with _refusing_damage(), zipfile.ZipFile(file) as archive:
            if not _WORKBOOK_PARTS & set(archive.namelist()):
                with archive.open(_only_member(archive)) as member:
                    yield from _limited(member)
                return
        file.seek(start)
    yield from _limited(file)


def name_inside(file: IO[bytes]) -> str:
    """Of the file in a zip that has been read, or nothing for any other."""
    with suppress(Unreadable, *_ZIP_FAULTS), zipfile.ZipFile(file) as archive:
        return PurePosixPath(_only_member(archive).filename).name
    return ""


def _only_member(archive: zipfile.ZipFile) -> zipfile.ZipInfo:
    members = [
        member
        for member in archive.infolist()
        if not member.filename.endswith(("/", ".DS_Store")) and not member.filename.startswith("__MACOSX/")
    ]
    if len(members) != 1:
        template = gettext_noop("The zip holds %(count)s files. Unpack it, and send the list alone.")
        raise Unreadable(None, template, count=len(members))
    _check_size(members[0].file_size)
    if members[0].compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile  # The other methods unpack a block whole, however large it turns out.
    return members[0]


def _limited(file: IO[bytes]) -> Iterator[bytes]:
    size = 0
    while block := file.read(_BLOCK_BYTES):
        size += len(block)
        _check_size(size)
        yield block


def _check_size(size: int) -> None:
    if size > limits.MAX_FIDE_BYTES:
        template = gettext_noop("Unzipped, the file is larger than %(limit)s MB. Split it.")
        raise Unreadable(None, template, limit=limits.MAX_FIDE_BYTES // 10**6)


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except _ZIP_FAULTS as error:
        template = gettext_noop("The file is damaged or has a password. Download or save it again, or unpack it.")
        raise Unreadable(None, template) from error
