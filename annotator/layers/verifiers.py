"""Asks a member to verify a document, which lets an annotator see the work on it."""

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils.translation import gettext as _

from annotator.accounts.access import manages
from annotator.accounts.models import User
from annotator.corpus.models import Document
from annotator.corpus.services import lock_text
from annotator.errors import ConflictError
from annotator.layers import exposure
from annotator.layers.assignments import members_named
from annotator.layers.models import Layer
from coref.errors import InputError


def may_ask(document: Document, user: User) -> bool:
    """Says whether the user is a manager, or has a layer that waits to be verified."""
    waiting = document.layers.filter(owner=user, state=Layer.State.SUBMITTED)
    return manages(document.project, user) or waiting.exists()


@transaction.atomic
def ask(*, document: Document, user: User, username: str) -> None:
    _require_may_ask(document, user)
    if document.practice:
        raise ConflictError(_("A practice document is not verified."))
    [member] = members_named(document.project, [username])
    document.verifiers.get_or_create(user=member)


@transaction.atomic
def take_back(*, document: Document, user: User, username: str) -> None:
    _require_may_ask(document, user)
    verifier = document.verifiers.filter(user__username=username).first()
    if verifier is None:
        raise InputError(_("%(name)s was not asked to verify this document.") % {"name": username})
    exposure.record_if_readable(document, verifier.user)
    verifier.delete()


def _require_may_ask(document: Document, user: User) -> None:
    lock_text(document)
    if not may_ask(document, user):
        raise PermissionDenied(_("Only a manager, or an author who has submitted, can do that."))
