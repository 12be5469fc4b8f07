"""The product's settings, with nothing taken from the developer's environment but `DATABASE_URL`."""

import atexit
import os
import shutil
import tempfile

import hypothesis

for name in [name for name in os.environ if name.startswith("ELOBOOK_")]:
    del os.environ[name]
os.environ["ELOBOOK_DATA"] = tempfile.mkdtemp(prefix="elobook-tests-")
os.environ["ELOBOOK_SECRET_KEY"] = "only-for-tests"
atexit.register(shutil.rmtree, os.environ["ELOBOOK_DATA"], ignore_errors=True)

from elobook.settings import *  # noqa: E402, F403
from elobook.settings import DATABASES, RATE_LIMITS  # noqa: E402

_database = DATABASES["default"]
if _database["ENGINE"].endswith("sqlite3"):
    # A file, so that other threads and processes see what a test commits.
    _database["TEST"] = {"NAME": str(_database["NAME"].with_name("test.sqlite3"))}
    _database["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
RATE_LIMITS = dict.fromkeys(RATE_LIMITS, 0)
CACHE_BYTES = 0  # tests set records up behind the back of the one write path
WHITENOISE_AUTOREFRESH = True  # or each test's client would list every static file

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("seeded")
