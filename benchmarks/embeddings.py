"""Embeddings that are kept in a temporary folder, so that only the first run pays for them."""

from hashlib import sha256
from pathlib import Path
from tempfile import gettempdir

from coref import encoder
from coref.document import Document
from coref.encoder import SHIPPED, Embedding


def embedded(document: Document) -> Embedding:
    key = sha256(repr((SHIPPED, document.text.content, document.text.sentences)).encode())
    path = Path(gettempdir(), "paatra-embeddings", key.hexdigest())
    if not path.exists():
        encoder.fetch(SHIPPED)
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(encoder.embed(document.text, SHIPPED).dumps())
    return Embedding.loads(path.read_bytes())
