"""Gets a text revision its parse: the file's own, a stored one, or a new one from Stanza."""

import logging
from collections.abc import Callable

from django.conf import settings
from django.db import Error
from django.utils.translation import gettext as _

from annotator.corpus.models import Analysis, TextRevision
from annotator.locations import stanza_dir
from coref.errors import InputError
from coref.languages import language_for
from coref.syntax import Parse, stanza
from coref.syntax.parse import OWN_PARSE

logger = logging.getLogger(__name__)


def needs_stanza(revision_id: int, language: str) -> bool:
    """Says whether Stanza is installed and has yet to parse a revision with no parse of its own.

    A file's own parse is stored as an analysis here, so that its treebank is read only once.
    """
    name = stanza.installed(stanza_dir(), language)
    analyses = Analysis.objects.filter(revision=revision_id, analyser__in=(name, OWN_PARSE))
    if name is None or analyses.exists():
        return False
    revision = TextRevision.objects.only("treebank").get(pk=revision_id)
    if own := Parse.from_treebank(revision.blocks):
        revision.analyses.get_or_create(analyser=OWN_PARSE, defaults={"words": own.words})
    return own is None


def parse_with_stanza(
    revision: TextRevision, language: str, progress: Callable[[float], None]
) -> bool:
    """Stores the revision's parse. If Stanza fails, it logs why and returns False."""
    try:
        parse = stanza.parse(revision.text, stanza_dir(), language, progress)
    except Error:
        raise
    except Exception:
        logger.exception("Stanza could not parse %s", revision)
        discard_damaged(language)
        return False
    revision.analyses.get_or_create(analyser=parse.analyser, defaults={"words": parse.words})
    return True


def stored_parse(revision: TextRevision) -> Parse | None:
    analysis = revision.analyses.order_by("pk").last()
    return analysis.parse if analysis else Parse.from_treebank(revision.blocks)


def can_download(language: str) -> bool:
    missing = language_for(language).has_parser and not stanza.installed(stanza_dir(), language)
    return missing and settings.DOWNLOAD_PARSERS


def download(language: str, progress: Callable[[float], None]) -> None:
    if not settings.DOWNLOAD_PARSERS:
        raise InputError(
            _("Nothing is downloaded while PAATRA_OFFLINE or PAATRA_STANZA_DIR is set.")
        )
    stanza.download(stanza_dir(), language, progress)


def discard_damaged(language: str) -> None:
    """Has a damaged model downloaded again. A folder that the user gave is left as it is."""
    if settings.DOWNLOAD_PARSERS:
        stanza.discard_damaged(stanza_dir(), language)
