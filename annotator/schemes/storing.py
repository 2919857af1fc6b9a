"""What every change to a scheme has in common."""

import unicodedata
from dataclasses import replace
from typing import Any

import regex
from django.utils.translation import gettext as _

from annotator.accounts.access import require_manager
from annotator.accounts.models import Project, User
from annotator.accounts.services import lock_project
from coref.annotation.scheme import Scheme
from coref.errors import InputError

LONGEST_WORD = 40

_WORD = regex.compile(r"[\p{L}\p{N}][\p{L}\p{M}\p{N}\u200c\u200d _-]*")


def locked_scheme(project: Project, user: User) -> Scheme:
    """Gives a manager the scheme, which nobody else can change until the transaction ends."""
    lock_project(project)
    require_manager(project, user)
    project.refresh_from_db(fields=("scheme",))
    return project.scheme


def store(project: Project, **parts: Any) -> None:
    project.scheme = replace(project.scheme, **parts)
    project.save(update_fields=("scheme",))


def checked_word(typed: str) -> str:
    """Tidies a label, a name or a value. It has only characters that every format can hold."""
    word = unicodedata.normalize("NFC", " ".join(typed.split()))
    if not _WORD.fullmatch(word) or len(word) > LONGEST_WORD:
        raise InputError(
            _("“%(word)s” cannot be used. Use up to %(limit)s letters, digits, spaces, - and _.")
            % {"word": word[: 2 * LONGEST_WORD], "limit": LONGEST_WORD}
        )
    return word
