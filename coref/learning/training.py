"""Trains every part of a model on gold documents."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from coref.document import Document
from coref.encoder import SHIPPED, Embedding
from coref.heads.model import HEADS, shipped_heads
from coref.mentions.detector import DETECTOR, Detector
from coref.resolvers.bart.training import grow
from coref.resolvers.bart.tree import BASELINE_TREE, TREE
from coref.resolvers.link.model import LINKS, shipped
from coref.suggestions.model import TEXTS, Model
from coref.syntax import Parse
from coref.text.copies import sketch

_SHARE_FOR_LINKS, _SHARE_BEFORE_HEADS = 0.2, 0.4


def train(
    documents: Sequence[Document],
    language: str,
    *,
    parses: Sequence[Parse | None] | None = None,
    embeddings: Sequence[Embedding] | None = None,
    start: Model = Model(),  # noqa: B008
    seed: int = 0,
    progress: Callable[[float], None] = lambda done: None,
) -> Model:
    """Trains a model. `parses` and `embeddings` have an item for each document.

    What `start` lacks starts as it is shipped. With the shipped encoder's embeddings the heads are
    trained, and with another's the detector gets a tagger. Raises InputError if nothing is linked.
    """
    from coref.resolvers.link import training as link_training  # scipy is slow to import

    documents = [replace(document, language=language) for document in documents]
    parses = parses or [None] * len(documents)
    progress(0)
    links = link_training.train(documents, parses, start.get(LINKS) or shipped(language))
    tree, baseline = grow(documents)
    for_heads = embeddings if embeddings and embeddings[0].encoder == SHIPPED else None
    middle = _SHARE_BEFORE_HEADS if for_heads else 1

    def between(low: float, high: float) -> Callable[[float], None]:
        return lambda done: progress(low + (high - low) * done)

    detecting = between(_SHARE_FOR_LINKS, middle)
    detector = Detector.train(documents, None if for_heads else embeddings, seed, detecting)
    texts = [sketch(document.text.content) for document in documents]
    model = Model(
        language,
        {LINKS: links, TREE: tree, BASELINE_TREE: baseline, DETECTOR: detector, TEXTS: texts},
    )
    if for_heads:
        from coref.heads.adaptation import adapt  # and so is PyTorch

        heads = start.get(HEADS) or shipped_heads()
        model = model.with_part(HEADS, adapt(heads, documents, for_heads, seed, between(middle, 1)))
    progress(1)
    return model
