"""The real settings, but for the half second that hashing a password is meant to take."""

import os

from annotator.settings import *  # noqa: F403
from annotator.settings import LANGUAGES, LOCALE_PATHS

PASSWORD_HASHERS = [
    "django.contrib.auth.hashers.MD5PasswordHasher",
    "django.contrib.auth.hashers.PBKDF2PasswordHasher",
]
if folder := os.environ.get("PAATRA_TEST_PSEUDOLOCALE"):
    LOCALE_PATHS = [*LOCALE_PATHS, folder]
    LANGUAGES = [*LANGUAGES, ("qaa", "ⓠⓐⓐ")]
