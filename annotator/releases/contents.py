"""Chooses the documents of a release, with their names, splits and counts."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import islice
from typing import TypedDict, cast

from annotator.characters.ties import Ties, with_ties
from annotator.corpus.copies import copies_among, sketches_of
from annotator.curation import gold
from annotator.curation.models import Gold
from annotator.releases.models import Placement, ReleaseRun
from annotator.releases.splits import split_documents
from coref.document import Document
from coref.formats.io.output import UniqueNames
from coref.languages import language_for
from coref.languages.kinds import kind_of
from coref.messages import Message, message

_ASKED_FOR_AT_ONCE = 500


class Counts(TypedDict):
    documents: int
    sentences: int
    words: int
    mentions: int
    entities: int
    singletons: int


@dataclass(frozen=True)
class Entry:
    """Holds a released document, described once so that an edit cannot make the formats differ."""

    gold: int
    document: int
    name: str
    split: str
    metadata: dict[str, str]
    people: frozenset[str]
    counts: Counts
    types: Counter[str]
    kinds: Counter[str]
    ties: Ties

    @property
    def genre(self) -> str:
        return genre_named(self.metadata.get("genre", ""))


def genre_named(typed: str) -> str:
    return " ".join(typed.lower().split())


def total(entries: Iterable[Entry]) -> Counts:
    counted = [cast(dict[str, int], entry.counts) for entry in entries]
    return cast(Counts, {key: sum(c[key] for c in counted) for key in Counts.__annotations__})


def choose(run: ReleaseRun) -> tuple[dict[int, str], list[Message]]:
    """Returns the split of each gold that goes in, by its id, and a warning for each other."""
    fields = ("pk", "document", "document__genre", "document__title")
    golds = list(gold.corpus_of(run.project).values_list(*fields))
    placements = Placement.objects.filter(release__project=run.project)
    earlier = dict(placements.values_list("gold__document", "split"))
    genres = {document: genre_named(genre) for _pk, document, genre, _title in golds}
    every = sketches_of(run.project.documents.all())
    texts = [(pk, sketch) for pk, sketch in every if pk in genres or pk in earlier]
    splits = split_documents(
        genres, earlier=earlier, copies=copies_among(texts, texts), shares=run.shares, seed=run.seed
    )
    return (
        {pk: splits[document] for pk, document, *_rest in golds if document in splits},
        [
            message("release.left_out", title=title)
            for _pk, pk, _genre, title in golds
            if pk not in splits
        ],
    )


def survey(
    splits: Mapping[int, str], names: Mapping[str, str], ties: Mapping[int, Ties]
) -> Iterator[tuple[Entry, Document]]:
    """Yields each gold's entry and document. `names` replace usernames, where they have one."""
    unique = UniqueNames()
    for found in _loaded(splits):
        value = with_ties(gold.value_of(found), ties.get(found.pk, {}))
        value = replace(value, name=unique(value.name))
        annotators = sorted(names.get(p.username, p.username) for p in found.credited)
        approver = names.get(found.approved_by.username, found.approved_by.username)
        credit = {"annotator": ", ".join(annotators), "verified_by": approver}
        annotation, language = value.annotation, language_for(value.language)
        entry = Entry(
            gold=found.pk,
            document=found.document_id,
            name=value.name,
            split=splits[found.pk],
            metadata=value.metadata | {key: credit[key] for key in credit if key in value.metadata},
            people=frozenset([*annotators, approver]),
            counts=_counts(value, found.snapshot.revision.word_count),
            types=Counter(annotation.type_of(mention) or "" for mention in annotation.mentions),
            kinds=Counter(kind_of(m, value.text.content, language) for m in annotation.mentions),
            ties=ties.get(found.pk, {}),
        )
        yield entry, value


def documents_of(entries: Iterable[Entry]) -> Iterator[Document]:
    """Yields the documents as they are released, which is without the notes on mentions."""
    by_gold = {entry.gold: entry for entry in entries}
    for found in _loaded(by_gold):
        entry = by_gold[found.pk]
        value = with_ties(gold.value_of(found), entry.ties)
        mentions = tuple(replace(m, note="") if m.note else m for m in value.annotation.mentions)
        annotation = replace(value.annotation, mentions=mentions)
        yield replace(value, name=entry.name, annotation=annotation, metadata=entry.metadata)


def _loaded(ids: Iterable[int]) -> Iterator[Gold]:
    remaining = iter(ids)
    while batch := list(islice(remaining, _ASKED_FOR_AT_ONCE)):
        yield from gold.loaded(Gold.objects.filter(pk__in=batch))


def _counts(document: Document, words: int) -> Counts:
    chains = document.annotation.chains.values()
    return Counts(
        documents=1,
        sentences=len(document.text.sentences),
        words=words,
        mentions=len(document.annotation.mentions),
        entities=len(chains),
        singletons=sum(len(chain) == 1 for chain in chains),
    )
