"""Gets a text revision its vectors from an encoder, which reads each revision once."""

import re
from collections.abc import Callable
from pathlib import Path

from django.core.exceptions import PermissionDenied

from annotator.accounts.models import User
from annotator.corpus.models import TextRevision
from annotator.suggestions.models import StoredEmbedding
from coref import encoder
from coref.encoder import Embedding

_HUB_NAME = re.compile(r"\w[\w.-]*(/\w[\w.-]*)?", re.ASCII)


def require_allowed(name: str, user: User) -> None:
    """Refuses a folder on the server as an encoder, unless an administrator names it."""
    if not user.is_staff and (not _HUB_NAME.fullmatch(name) or Path(name).exists()):
        raise PermissionDenied(
            f"Give an encoder’s name, such as {encoder.DEFAULT}. Only an administrator can choose "
            "a folder on the server."
        )


def is_embedded(revision_id: int, name: str) -> bool:
    return StoredEmbedding.objects.filter(revision=revision_id, encoder=name).exists()


def embedding_of(revision: TextRevision, name: str, progress: Callable[[float], None]) -> Embedding:
    if row := revision.embeddings.filter(encoder=name).first():
        return Embedding.loads(bytes(row.data))
    embedding = encoder.embed(revision.text, name, progress)
    revision.embeddings.get_or_create(encoder=name, defaults={"data": embedding.dumps()})
    return embedding
