"""Trains every part of a model on gold documents."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from coref.document import Document
from coref.encoder import Embedding
from coref.mentions.detector import DETECTOR, Detector
from coref.resolvers.bart.training import grow
from coref.resolvers.bart.tree import BASELINE_TREE, TREE
from coref.resolvers.link.model import LINKS, LinkModel, shipped
from coref.suggestions.model import TEXTS, Model
from coref.syntax import Parse
from coref.text.copies import sketch

_SHARE_FOR_LINKS = 0.2


def train(
    documents: Sequence[Document],
    language: str,
    *,
    parses: Sequence[Parse | None] | None = None,
    embeddings: Sequence[Embedding] | None = None,
    start: LinkModel | None = None,
    seed: int = 0,
    progress: Callable[[float], None] = lambda done: None,
) -> Model:
    """Trains a model. `parses` and `embeddings` have an item for each document.

    Link weights start from `start`, or else from the shipped ones. With embeddings, the
    detector gets an encoder tagger. Raises InputError if no two mentions are linked.
    """
    from coref.resolvers.link import training as link_training  # scipy is slow to import

    documents = [replace(document, language=language) for document in documents]
    parses = parses or [None] * len(documents)
    progress(0)
    links = link_training.train(documents, parses, start or shipped(language))
    tree, baseline = grow(documents)

    def detecting(done: float) -> None:
        progress(_SHARE_FOR_LINKS + (1 - _SHARE_FOR_LINKS) * done)

    detector = Detector.train(documents, embeddings, seed, detecting)
    progress(1)
    texts = [sketch(document.text.content) for document in documents]
    return Model(
        language,
        {LINKS: links, TREE: tree, BASELINE_TREE: baseline, DETECTOR: detector, TEXTS: texts},
    )
