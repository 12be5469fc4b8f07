"""Settings, all taken from the environment. docs/server.md describes the variables."""

from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

from django.utils.functional import SimpleLazyObject
from django.utils.module_loading import import_string

from elobook.api.settings import REST_FRAMEWORK, SPECTACULAR_SETTINGS  # noqa: F401
from elobook.formats.tables.options import DEFAULT_ENCODINGS
from elobook.serving import environment
from elobook.serving.environment import count, setting, switch

# The federation. Its name, code and time zone outrank those set in the admin: read them through `players.federation`.

FEDERATION_NAME = setting("ELOBOOK_FEDERATION_NAME", str)
FEDERATION_CODE = setting("ELOBOOK_FEDERATION_CODE", environment.federation_code)
FILE_ENCODINGS = setting("ELOBOOK_ENCODINGS", environment.encodings, ",".join(DEFAULT_ENCODINGS))
FEDERATION_TIME_ZONE = setting("ELOBOOK_TIME_ZONE", environment.time_zone)
TIME_ZONE = FEDERATION_TIME_ZONE or "UTC"
LANGUAGES = [("en", "English"), ("ru", "Русский")]
LANGUAGE_CODE = setting("ELOBOOK_LANGUAGE", environment.one_of(dict(LANGUAGES)), "en")
LOCALE_PATHS = [Path(__file__).parent / "locale"]  # one catalogue for all five packages

# Storage. The demo shares no database, secret, cookie or mail server with the real registry.

IS_DEMO = setting("ELOBOOK_DEMO", switch)
DATA_FOLDER = setting("ELOBOOK_DATA", environment.folder, "data")
if IS_DEMO:
    DATA_FOLDER /= "demo"

_postgresql = {} if IS_DEMO else setting("DATABASE_URL", environment.postgresql)
_database = _postgresql or environment.sqlite(DATA_FOLDER / "registry.sqlite3")
DATABASES = {"default": _database | {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}}
DEFAULT_AUTO_FIELD = "django.db.models.AutoField"

_given_key = "" if IS_DEMO else setting("ELOBOOK_SECRET_KEY", str)
SECRET_KEY = _given_key or SimpleLazyObject(lambda: environment.kept_secret(DATA_FOLDER / "secret-key"))

# The public address, and all that follows from it

DEBUG = setting("ELOBOOK_DEBUG", switch)
PUBLIC_URL = setting("ELOBOOK_PUBLIC_URL", environment.origin)
_public = urlsplit(PUBLIC_URL)
_is_https = _public.scheme == "https"
# Elobook does no TLS, so such an address means a proxy, as a rule on this machine.
TRUSTED_PROXIES = setting("ELOBOOK_TRUSTED_PROXIES", environment.networks, "127.0.0.1, ::1" if _is_https else "")

ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
CSRF_TRUSTED_ORIGINS = []
if PUBLIC_URL:
    ALLOWED_HOSTS.append(_public.netloc.removesuffix(f":{_public.port}"))
    CSRF_TRUSTED_ORIGINS.append(PUBLIC_URL)
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = _is_https
SECURE_SSL_REDIRECT = _is_https and not IS_DEMO  # or trying the demo could land one on the real site
SECURE_SSL_HOST = _public.netloc or None
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if _is_https else None
SECURE_REDIRECT_EXEMPT = [r"^health/$"]
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if _is_https else 0
# HSTS for subdomains, and preloading, would bind the federation's other sites too.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
SESSION_COOKIE_NAME = "elobook_demo_session" if IS_DEMO else "elobook_session"
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LANGUAGE_COOKIE_SAMESITE = "Lax"

CORS_URLS_REGEX = r"^/api/"
CORS_ALLOW_ALL_ORIGINS = True
CORS_ALLOW_HEADERS = ["accept", "authorization", "content-disposition", "content-type", "if-none-match"]
CORS_EXPOSE_HEADERS = ["Content-Disposition", "ETag", "Retry-After"]

# Limits

MAX_UPLOAD_BYTES = setting("ELOBOOK_MAX_UPLOAD_MB", count, "64") * 2**20
DATA_UPLOAD_MAX_MEMORY_SIZE = min(MAX_UPLOAD_BYTES, 16 * 2**20)
DATA_UPLOAD_MAX_NUMBER_FIELDS = 20_000  # a round of a very large open is one form
# Requests a minute from one client; 0 lifts a limit.
RATE_LIMITS = {
    "read": setting("ELOBOOK_READS_A_MINUTE", count, "6000"),
    "submit": setting("ELOBOOK_SUBMISSIONS_A_MINUTE", count, "120"),
    "sign-in": 30,
    "password-reset": 5,
}
# How long one change may hold the writers' lock before other forms are told that the registry is busy.
SECONDS_FOR_LOCK = 3
CACHE_BYTES = setting("ELOBOOK_CACHE_MB", count, "64") * 2**20  # in each worker
WORKERS = setting("ELOBOOK_WORKERS", count, "0")

# Mail

_mail = {} if IS_DEMO else setting("ELOBOOK_MAIL_URL", environment.mail_server)
MAIL_IS_SET_UP = bool(_mail)
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
EMAIL_TIMEOUT = 10
vars().update(_mail)
OFFICER_EMAIL = setting("ELOBOOK_OFFICER_EMAIL", str)
DEFAULT_FROM_EMAIL = setting("ELOBOOK_MAIL_FROM", str, OFFICER_EMAIL or f"elobook@{_public.hostname or 'localhost'}")

# Signing in

AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "elobook.accounts.roles.RoleBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 10}},
    {"NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.NumericPasswordValidator"},
]
LOGIN_URL = "admin:login"
LOGIN_REDIRECT_URL = "admin:index"
PASSWORD_RESET_TIMEOUT = 3 * 3600
REQUIRE_TOTP = setting("ELOBOOK_REQUIRE_TOTP", switch)
OTP_TOTP_ISSUER = lambda device: import_string("elobook.accounts.second_factor.issuer")()  # noqa: E731
# Wrong codes count towards the lock-out below. django-otp's own would call a right code wrong.
OTP_TOTP_THROTTLE_FACTOR = 0
# A lock-out holds one name at one address and runs out whatever is tried meanwhile,
# so a stranger's guesses do not keep the officer out.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_CLIENT_IP_CALLABLE = "elobook.serving.clients.client_address"
AXES_LOCKOUT_CALLABLE = "elobook.accounts.sign_in.locked_out"
AXES_SENSITIVE_PARAMETERS = ["username", "ip_address", "code"]
AXES_DISABLE_ACCESS_LOG = True
AXES_VERBOSE = False

# Django

INSTALLED_APPS = [
    "elobook",
    "ratings",
    "tournaments",
    "players",
    "ledger",
    "elobook.accounts",
    "elobook.api",
    "elobook.pages",
    "elobook.admin.apps.RegistryAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "axes",
    "corsheaders",
    "django_otp",
    "django_otp.plugins.otp_totp",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
]
# Sessions, users and messages are lazy: a page that does not ask for them costs no query and sets no cookie.
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "elobook.serving.guards.content_security_policy",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "corsheaders.middleware.CorsMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "elobook.serving.guards.upload_limit",
    "elobook.serving.guards.cookies_without_nul",
    "elobook.serving.guards.read_limit",
    "elobook.serving.context.in_own_time_zone",
    "elobook.serving.cache.CacheMiddleware",
    "elobook.serving.busy.BusyMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django_otp.middleware.OTPMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "elobook.urls"
WSGI_APPLICATION = "elobook.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "elobook.serving.context.federation",
            ]
        },
    }
]
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True  # served from the installed packages, so there is nothing to collect
WHITENOISE_MAX_AGE = 0 if DEBUG else 600

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {} if DEBUG else {"()": "elobook.serving.log.ImpersonalFormatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},
        "axes": {"level": "ERROR"},  # its warnings describe the visitor
    },
}
