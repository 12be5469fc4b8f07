import os
import tempfile

os.environ["ELOBOOK_DATA"] = tempfile.mkdtemp(prefix="elobook-tests-")
os.environ["ELOBOOK_SECRET_KEY"] = "only-for-tests"

from elobook.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
