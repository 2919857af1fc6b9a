"""Scores training on documents that it has not seen."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from coref.document import Document
from coref.encoder import Embedding
from coref.errors import InputError
from coref.learning.training import train
from coref.metrics import Tally, compare
from coref.resolvers.bart.tree import TREE
from coref.suggesters.resolution import embed_for, resolve
from coref.suggestions import Options
from coref.suggestions.model import Model
from coref.syntax import Parse
from coref.text.copies import group_copies
from coref.translation import gettext

FOLDS = 3
FEWEST_MENTIONS = 50


@dataclass(frozen=True)
class Scores:
    """F1, as fractions: of spans, and CoNLL's for the rest.

    `links` (by mln) and `bart` are given the gold mentions; a model without a tree has no `bart`.
    `end_to_end` is mln on the detected mentions, with singletons dropped.
    """

    mentions: float
    links: float
    bart: float | None
    end_to_end: float


@dataclass(frozen=True)
class CrossValidation:
    """Three models' scores. `in_use` is too high if that model has learnt some of the texts."""

    folds: int
    new: Scores
    in_use: Scores
    shipped: Scores


def require_enough(documents: Sequence[Document]) -> None:
    """Raises InputError if there is too little gold to train on some and score on the rest."""
    sizes = [len(d.annotation.mentions) * _has_links(d) for d in documents]
    every = group_copies(document.text.content for document in documents)
    groups = [size for group in every if (size := max(sizes[n] for n in group))]
    mentions = sum(groups)
    if len(groups) < FOLDS or mentions < FEWEST_MENTIONS:
        said = gettext(
            "There is too little gold to learn from. It takes %(folds)s documents with links, and "
            "%(fewest)s mentions in them; so far there are %(documents)s and %(mentions)s.",
            folds=FOLDS,
            fewest=FEWEST_MENTIONS,
            documents=len(groups),
            mentions=mentions,
        )
        copies = gettext("Copies of a text count as one.") if len(every) < len(documents) else ""
        raise InputError(f"{said} {copies}".strip())


def _has_links(document: Document) -> bool:
    return len(document.annotation.mentions) > len(document.annotation.entities)


def held_out(
    documents: Sequence[Document],
    language: str,
    parses: Sequence[Parse | None],
    embeddings: Sequence[Embedding] | None = None,
    seed: int = 0,
    progress: Callable[[float], None] = lambda done: None,
) -> Iterator[tuple[int, Model]]:
    """The index of each document, with a model that was trained on no copy of its text."""
    require_enough(documents)
    sizes = [(_has_links(d), len(d.annotation.mentions)) for d in documents]
    groups = group_copies(document.text.content for document in documents)
    groups.sort(key=lambda group: max(sizes[n] for n in group), reverse=True)
    for fold in range(FOLDS):
        unseen = [n for group in groups[fold::FOLDS] for n in group]
        seen = sorted(set(range(len(documents))) - set(unseen))
        model = train(
            [documents[n] for n in seen],
            language,
            parses=[parses[n] for n in seen],
            embeddings=[embeddings[n] for n in seen] if embeddings else None,
            seed=seed,
            progress=lambda done, fold=fold: progress((fold + done) / FOLDS),  # type: ignore[misc]
        )
        yield from ((index, model) for index in unseen)


def cross_validate(
    documents: Sequence[Document],
    language: str,
    *,
    in_use: Model | None = None,
    parses: Sequence[Parse | None] | None = None,
    embeddings: Sequence[Embedding] | None = None,
    in_use_embeddings: Sequence[Embedding] | None = None,
    seed: int = 0,
    progress: Callable[[float], None] = lambda done: None,
) -> CrossValidation:
    """Scores what `train` gives with these arguments, the model in use and the shipped one.

    A model in use that has an encoder embeds the texts,
    unless either set of embeddings is that encoder's.
    """
    documents = [replace(document, language=language) for document in documents]
    parses = parses or [None] * len(documents)
    new, shipped = Scorer(), Scorer()
    old = Scorer() if in_use else shipped
    for index, model in held_out(documents, language, parses, embeddings, seed, progress):
        given = [listed[index] for listed in (embeddings, in_use_embeddings) if listed]
        given = embed_for(documents[index], (model, Model(), in_use or Model()), given)
        new.add(documents[index], model, parses[index], given)
        shipped.add(documents[index], Model(), parses[index], given)
        if in_use:
            old.add(documents[index], in_use, parses[index], given)
    return CrossValidation(FOLDS, new.scores(), old.scores(), shipped.scores())


class Scorer:
    """Sums a model's results over documents."""

    def __init__(self) -> None:
        self.found = self.links = self.bart = self.end_to_end = Tally()
        self.has_tree = False

    def add(
        self, gold: Document, model: Model, parse: Parse | None, given: list[Embedding]
    ) -> None:
        detected, _ = resolve(gold, "mln", Options(model, finds_mentions=True), parse, given)
        self.found += compare(gold, detected)
        self.end_to_end += compare(gold, detected, singletons=False)
        self.links += compare(gold, resolve(gold, "mln", Options(model), parse, given)[0])
        if model.get(TREE):
            self.has_tree = True
            self.bart += compare(gold, resolve(gold, "bart", Options(model))[0])

    def scores(self) -> Scores:
        bart = self.bart.conll if self.has_tree else None
        return Scores(
            self.found.score("mentions").f1, self.links.conll, bart, self.end_to_end.conll
        )
