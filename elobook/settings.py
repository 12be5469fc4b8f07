"""Settings, all taken from the environment."""

from pathlib import Path

import environ

env = environ.Env()

DATA_FOLDER = Path(env.str("ELOBOOK_DATA", "data")).resolve()
DATA_FOLDER.mkdir(mode=0o700, parents=True, exist_ok=True)

FEDERATION_NAME = env.str("ELOBOOK_FEDERATION_NAME", "Elobook")
FEDERATION_CODE = env.str("ELOBOOK_FEDERATION_CODE", "").upper()
FILE_ENCODINGS = env.list("ELOBOOK_ENCODINGS", default=["utf_8", "utf_16", "cp1252", "cp1251"])
TIME_ZONE = env.str("ELOBOOK_TIME_ZONE", "UTC")
LANGUAGE_CODE = env.str("ELOBOOK_LANGUAGE", "en")
LANGUAGES = [("en", "English"), ("ru", "Русский")]

SECRET_KEY = env.str("ELOBOOK_SECRET_KEY", "")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]

if env.str("DATABASE_URL", ""):
    DATABASES = {"default": env.db_url("DATABASE_URL")}
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": DATA_FOLDER / "registry.sqlite3",
            "OPTIONS": {"transaction_mode": "IMMEDIATE", "timeout": 120, "init_command": "PRAGMA journal_mode=WAL"},
        }
    }
DEFAULT_AUTO_FIELD = "django.db.models.AutoField"

INSTALLED_APPS = [
    "elobook",
    "ratings",
    "tournaments",
    "players",
    "ledger",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
]
MIDDLEWARE: list[str] = []
ROOT_URLCONF = "elobook.urls"
STATIC_URL = "/static/"
