"""Stores a revision's vectors, a window at a time and from its start. Each is computed once."""

import re
from collections.abc import Callable, Iterator
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from weakref import WeakValueDictionary

import numpy as np
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils.translation import gettext as _

from annotator.accounts.models import User
from annotator.corpus.models import Document, TextRevision
from annotator.corpus.services import lock_text
from annotator.suggestions.models import AnalysisRun, StoredEmbedding
from coref import encoder
from coref.encoder import Embedding
from coref.text import Text

_HUB_NAME = re.compile(r"\w[\w.-]*(/\w[\w.-]*)?", re.ASCII)

# What this process has read and still uses, so that it reads each part once.
_in_memory: WeakValueDictionary[tuple[int, datetime, str], Embedding] = WeakValueDictionary()


def require_allowed(name: str, user: User) -> None:
    """Refuses a folder on the server as an encoder, unless an administrator names it."""
    if user.is_staff or name == encoder.SHIPPED:
        return
    if not _HUB_NAME.fullmatch(name) or Path(name).exists():
        raise PermissionDenied(
            _(
                "Give an encoder’s name, such as %(name)s. Only an administrator can choose a "
                "folder on the server."
            )
            % {"name": encoder.DEFAULT}
        )


def next_token(revision_id: int, name: str) -> int | None:
    """Returns the first token that has no stored vector, or None if all have."""
    parts = StoredEmbedding.objects.filter(revision=revision_id, encoder=name).order_by("start")
    last = parts.values_list("stop").last()
    return last[0] if last else 0


def is_embedded(revision_id: int, name: str) -> bool:
    return next_token(revision_id, name) is None


def embed_further(revision: TextRevision, name: str) -> Iterator[tuple[int, float]]:
    """Embeds and stores each next window, and yields the count and the share of tokens done.

    It stops if the revision is replaced. The encoder must be installed.
    """
    start = next_token(revision.pk, name)
    if start is None:
        return
    encoder.locate(name)
    text = _text(revision, revision.created_at)
    for window in encoder.embed_windows(text, name, start):
        stop = start + len(window.vectors)
        part = {"stop": stop if stop < len(text.tokens) else None, "data": window.dumps()}
        with transaction.atomic():
            lock_text(revision.document)
            if revision.document.revisions.filter(number__gt=revision.number).exists():
                return
            revision.embeddings.get_or_create(encoder=name, start=start, defaults=part)
        yield stop, stop / len(text.tokens)
        start = stop


def stored_embedding(revision: TextRevision, name: str) -> Embedding | None:
    """Returns the vectors that are stored so far, if there are any."""
    key = (revision.pk, revision.created_at, name)
    known = _in_memory.get(key)
    parts = revision.embeddings.filter(encoder=name, start__gte=len(known.vectors) if known else 0)
    rows = parts.order_by("start").values_list("data", flat=True).iterator(chunk_size=8)
    if more := [Embedding.loads(bytes(data)).vectors for data in rows]:
        vectors = np.concatenate([known.vectors, *more] if known else more)
        known = _in_memory[key] = Embedding(name, vectors)
    return known


def embedding_of(revision: TextRevision, name: str, progress: Callable[[float], None]) -> Embedding:
    """Returns the vectors of the whole text. The encoder is downloaded first, if need be."""
    if not is_embedded(revision.pk, name):
        encoder.fetch(name, progress)
    for _tokens, share in embed_further(revision, name):
        progress(share)
    stored = stored_embedding(revision, name) if is_embedded(revision.pk, name) else None
    return stored or encoder.embed(revision.text, name, progress)  # a replaced one is not stored


def drop_vectors(document: Document) -> None:
    """Deletes the vectors of a corrected text's earlier revisions, and stops any work on them."""
    AnalysisRun.objects.filter(revision__document=document).delete()
    StoredEmbedding.objects.filter(revision__document=document).only("pk").delete()


@lru_cache(maxsize=4)
def _text(revision: TextRevision, _created: datetime) -> Text:
    """Keeps a text between steps. A revision's id may be used again once a backup is restored."""
    return revision.text
