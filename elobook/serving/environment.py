"""Turning the environment into settings. Whatever is wrong is named by its variable."""

import codecs
import re
import secrets
import tempfile
from collections.abc import Callable, Collection
from contextlib import suppress
from ipaddress import IPv4Network, IPv6Network, ip_network
from os import environ, link
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from django.core.exceptions import ImproperlyConfigured
from environ import Env

Value = TypeVar("Value")


def setting(name: str, parse: Callable[[str], Value], default: str = "") -> Value:
    """An empty variable counts as unset."""
    try:
        return parse(environ.get(name, "").strip() or default)
    except (ValueError, LookupError, OSError, ImproperlyConfigured) as error:
        raise ImproperlyConfigured(f"{name} cannot be used: {error}") from None


def switch(text: str) -> bool:
    if text.lower() not in ("1", "true", "yes", "on", "0", "false", "no", "off", ""):
        raise ValueError("give true or false.")
    return text.lower() in ("1", "true", "yes", "on")


def count(text: str) -> int:
    if not text.isdecimal():
        raise ValueError("give a whole number.")
    return int(text)


def words(text: str) -> list[str]:
    return text.replace(",", " ").split()


def networks(text: str) -> list[IPv4Network | IPv6Network]:
    return [ip_network(word) for word in words(text)]


def encodings(text: str) -> list[str]:
    for name in words(text):
        codecs.lookup(name)
    return words(text)


def federation_code(text: str) -> str:
    if not re.fullmatch("([A-Z]{3})?", text.upper()):
        raise ValueError("give FIDE's three letters, such as NOR.")
    return text.upper()


def one_of(choices: Collection[str]) -> Callable[[str], str]:
    def choose(text: str) -> str:
        if text.lower() not in choices:
            raise ValueError(f"give one of {', '.join(choices)}.")
        return text.lower()

    return choose


def time_zone(text: str) -> str:
    return text and ZoneInfo(text).key


def origin(text: str) -> str:
    """The address as a browser sends it in `Origin`: no path, and no port that goes without saying."""
    if not text:
        return ""
    url = urlsplit(text.lower())
    if url.scheme not in ("http", "https") or not url.hostname or url.path.strip("/") or url.query or url.username:
        raise ValueError("give the site's address with no path, such as https://ratings.example.org.")
    host = f"[{url.hostname}]" if ":" in url.hostname else url.hostname.encode("idna").decode()
    is_usual_port = url.port in (None, 443 if url.scheme == "https" else 80)
    return f"{url.scheme}://{host}" + ("" if is_usual_port else f":{url.port}")


def postgresql(text: str) -> dict[str, Any]:
    if not text:
        return {}
    database = _read_url(Env.db_url_config, text, "postgres://USER:PASSWORD@HOST/NAME", ("postgres", "postgresql"))
    return database | {"OPTIONS": {"connect_timeout": 5, "prepare_threshold": 2, **database.get("OPTIONS", {})}}


def sqlite(path: Path) -> dict[str, Any]:
    options = {"transaction_mode": "IMMEDIATE", "timeout": 120}
    pragmas = "PRAGMA journal_mode=WAL; PRAGMA cache_size=-32768; PRAGMA journal_size_limit=67108864"
    pragmas += "; PRAGMA secure_delete=ON"  # or an erased name would stay in the file's free pages
    return {"ENGINE": "django.db.backends.sqlite3", "NAME": path, "OPTIONS": options | {"init_command": pragmas}}


def mail_server(text: str) -> dict[str, Any]:
    if not text:
        return {}
    server = _read_url(Env.email_url_config, text, "smtp+tls://USER:PASSWORD@HOST:PORT", Env.EMAIL_SCHEMES)
    return server | ({"EMAIL_BACKEND": "elobook.serving.mail.BackgroundSmtp"} if text.startswith("smtp") else {})


def _read_url(read: Callable[[str], dict[str, Any]], text: str, form: str, schemes: Collection[str]) -> dict[str, Any]:
    """The parser's own message may quote the password."""
    with suppress(ValueError):
        if urlsplit(text).scheme in schemes:
            return read(text)
    raise ValueError(f"give {form}, with any of / ? # @ in the password percent-encoded.")


def folder(text: str) -> Path:
    path = Path(text).expanduser().resolve()
    if path.exists() and not path.is_dir():
        raise ValueError("give a folder, not a file.")
    return path


def make_private_folder(folder: Path) -> None:
    """A folder that already holds other things keeps its mode; the files made in it are private themselves."""
    if not folder.parent.exists():
        make_private_folder(folder.parent)
    folder.mkdir(mode=0o700, exist_ok=True)
    if not any(folder.iterdir()):
        with suppress(PermissionError):  # a mounted volume may belong to another user
            folder.chmod(0o700)


def kept_secret(path: Path, strength: int = 48) -> str:
    """A random secret, made on first use. Processes that start together all get the same one."""
    if not path.exists():
        make_private_folder(path.parent)
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(strength))
            draft.flush()
            link(draft.name, path)
    return path.read_text().strip()
