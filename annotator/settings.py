"""These are Django's settings. What differs between installations is a PAATRA_ variable."""

import os
import secrets
from datetime import timedelta
from urllib.parse import urlsplit

import environ
from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured

from annotator.databases import postgresql, sqlite
from annotator.locations import ASSETS, data_dir
from annotator.private_files import read_or_create
from coref.errors import InputError
from coref.formats.io import limits
from coref.languages import FONTS
from coref.llm.endpoint import endpoint_in

# Text is read from os.environ, since this takes a value that starts with $ for another's name.
env = environ.Env()

DATA_DIR = data_dir()
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)

SECRET_KEY = os.environ.get("PAATRA_SECRET_KEY", "") or read_or_create(
    DATA_DIR / "secret-key", lambda: secrets.token_urlsafe(50)
)
DEBUG = env.bool("PAATRA_DEBUG", False)
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *env.list("PAATRA_ALLOWED_HOSTS", default=[])]

# The address at which people open Paatra, when an HTTPS proxy stands in front of it.
PUBLIC_URL = os.environ.get("PAATRA_URL", "").rstrip("/")
if PUBLIC_URL:
    _PUBLIC = urlsplit(PUBLIC_URL)
    if _PUBLIC.scheme != "https" or not _PUBLIC.hostname or _PUBLIC.path:
        raise ImproperlyConfigured(
            "PAATRA_URL must be like https://paatra.example.org, with no path"
        )
    ALLOWED_HOSTS.append(_PUBLIC.hostname)
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
    CSRF_COOKIE_SECURE = SESSION_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

INSTALLED_APPS = [
    "annotator.accounts",
    "annotator.jobs",
    "annotator.corpus",
    "annotator.layers",
    "annotator.suggestions",
    "annotator.curation",
    "annotator.corrections",
    "annotator.characters",
    "annotator.agreement",
    "annotator.exchange",
    "annotator.exploring",
    "annotator.releases",
    "annotator.pages",
    "annotator.server",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "knox",
    "rest_framework",
]
MIDDLEWARE = [
    "annotator.server.logs.RequestLogMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "annotator.server.text_validation.TextValidationMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "annotator.pages.interface_language.AccountLanguageMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "annotator.pages.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "annotator.pages.middleware.RefusalMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "annotator.urls"
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "django.template.context_processors.request",
            ],
        },
    },
]

_DATABASE_URL = os.environ.get("PAATRA_DATABASE_URL", "")
DATABASES = {
    "default": postgresql(_DATABASE_URL) if _DATABASE_URL else sqlite(DATA_DIR / "paatra.sqlite3")
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
REDIS_URL = os.environ.get("PAATRA_REDIS_URL", "")
if REDIS_URL and not REDIS_URL.startswith(("redis://", "rediss://", "unix://")):
    raise ImproperlyConfigured("PAATRA_REDIS_URL must begin with redis://, rediss:// or unix://")
DOWNLOAD_PARSERS = not (
    env.bool("PAATRA_OFFLINE", False) or os.environ.get("PAATRA_STANZA_DIR", "")
)
try:
    LANGUAGE_MODEL = endpoint_in(os.environ)
except InputError as error:
    raise ImproperlyConfigured(str(error)) from None

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("hi", "हिन्दी"), ("bn", "বাংলা")]  # each in its own words
LOCALE_PATHS = [ASSETS / "locale"]
LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60
LANGUAGE_COOKIE_SAMESITE = "Lax"
NUMBER_GROUPING = 3  # for Hindi and Bengali, to which Django gives none

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = LOGOUT_REDIRECT_URL = "login"
LOGIN_REDIRECT_URL = "home"

# By name and address together: one student must not lock out a classroom, nor a stranger a name.
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=5)
AXES_RESET_ON_SUCCESS = AXES_DISABLE_ACCESS_LOG = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = AXES_ENABLE_ADMIN = False
AXES_LOCKOUT_CALLABLE = "annotator.logins.locked_out"
AXES_SENSITIVE_PARAMETERS: list[str] = []  # the log names who failed, and from where

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "annotator.api.authentication.TokenAuthentication",
        "annotator.api.authentication.SessionAuthentication",
    ],
    "DEFAULT_PARSER_CLASSES": [
        "annotator.server.text_validation.TextValidationJSONParser",
        "rest_framework.parsers.FormParser",
        "rest_framework.parsers.MultiPartParser",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "annotator.api.schema.AutoSchema",
    "EXCEPTION_HANDLER": "annotator.api.errors.handle",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Paatra",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "DESCRIPTION": "Send `Authorization: Token …`. Offsets into a text count code points.",
    "AUTHENTICATION_WHITELIST": ["annotator.api.authentication.TokenAuthentication"],
    "COMPONENT_SPLIT_PATCH": False,
    "COMPONENT_SPLIT_REQUEST": True,
    "POSTPROCESSING_HOOKS": [],
    "ENABLE_DJANGO_DEPLOY_CHECK": False,  # tests check the schema
}
REST_KNOX = {"TOKEN_TTL": None}

LARGEST_UPLOAD = limits.UPLOAD_BYTES + 10 * limits.MIB  # with the form around the files
DATA_UPLOAD_MAX_MEMORY_SIZE = LARGEST_UPLOAD
FILE_UPLOAD_MAX_MEMORY_SIZE = LARGEST_UPLOAD  # on disk, each file of a folder would be held open
DATA_UPLOAD_MAX_NUMBER_FILES = limits.FILES
DATA_UPLOAD_MAX_NUMBER_FIELDS = 20_000  # a reviewer can confirm a long chain at once

STATIC_URL = "static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [ASSETS / "static", *sorted({("fonts", font.file.parent) for font in FONTS})]
STORAGES = {"staticfiles": {"BACKEND": "annotator.server.static_files.Storage"}}
WHITENOISE_KEEP_ONLY_HASHED_FILES = True

TIME_ZONE = os.environ.get("PAATRA_TIME_ZONE", "UTC")

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"timed": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "timed"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "django.request": {"level": "CRITICAL"},  # annotator.server.logs says more
        "waitress.queue": {"level": "ERROR"},
    },
}
