"""Resolves a whole document, by accepting the best partition that a suggester gives."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from coref import encoder as encoders
from coref.annotation import Annotation, Speech
from coref.cast import Cast
from coref.document import Document
from coref.downloads import UnavailableError
from coref.encoder import Embedding
from coref.errors import InputError
from coref.languages.locales import are_compatible, is_named
from coref.messages import Message
from coref.metrics.counterparts import counterparts
from coref.resolvers.partitions import linked, unlinked
from coref.suggesters import DEFAULT, SUGGESTERS
from coref.suggestions import (
    Advance,
    Candidate,
    Options,
    Progress,
    SuggestedSpeech,
    Suggestions,
    with_suggested,
)
from coref.suggestions.model import Model
from coref.syntax import Parse
from coref.text import Span
from coref.text.treebank import without_roles
from coref.translation import gettext


@dataclass
class _Analyses:
    document: Document
    given_parse: Parse | None
    embeddings: Sequence[Embedding]
    progress: Advance
    notes: list[Message] = field(default_factory=list)

    def parse(self) -> Parse | None:
        return self.given_parse

    def embed(self, encoder: str) -> Embedding | None:
        if given := next((one for one in self.embeddings if one.encoder == encoder), None):
            return given
        try:
            encoders.locate(encoder)
            return encoders.embed(self.document.text, encoder, self.progress)
        except UnavailableError as error:
            self.notes.append(encoders.describe_absence(encoder, error))
            return None


def embed_for(
    document: Document, models: Iterable[Model], given: Sequence[Embedding] = ()
) -> list[Embedding]:
    """Gives the embeddings that the models want and can have, to resolve a text many times."""
    analyses = _Analyses(document, None, given, lambda done: None)
    names = {SUGGESTERS[DEFAULT].encoder(Options(m, True), document.language) for m in models}
    return [one for name in names if name and (one := analyses.embed(name))]


def resolve(
    document: Document,
    suggester: str = DEFAULT,
    options: Options = Options(),  # noqa: B008
    parse: Parse | None = None,
    embeddings: Sequence[Embedding] = (),
    progress: Advance = lambda done: None,
    cast: Cast | None = None,
) -> tuple[Document, Suggestions]:
    """Returns the document with the suggester's entities in place of its own, and what it said.

    Only the spans and types of its mentions are read, and with `finds_mentions` nothing of them.
    The text is embedded, with `progress`, unless that is given. No encoder is downloaded.
    """
    if suggester not in SUGGESTERS:
        raise InputError(
            gettext(
                "There is no resolver “%(resolver)s”. Choose from %(choices)s.",
                resolver=suggester,
                choices=", ".join(SUGGESTERS),
            )
        )
    language = options.model.language
    if not are_compatible(language, document.language):
        raise InputError(
            gettext(
                "The model is for “%(own)s”, not “%(given)s”.",
                own=language,
                given=document.language,
            )
        )
    if language and not is_named(document.language):
        document = replace(document, language=language)
    blank = replace(document, annotation=Annotation())
    document = blank if options.finds_mentions else unlinked(document)
    analyses = _Analyses(document, parse, embeddings, progress)
    prepared = SUGGESTERS[suggester].prepare(blank, analyses, options)
    said = prepared.suggest(document.annotation, Progress(), None, cast)
    best = linked(with_suggested(document, said.mentions), said.labels).annotation
    guesses = {one.span: one.type for one in said.mentions}
    entities = (
        replace(e, type=e.type or guesses.get(best.mention[e.canonical].spans[0]))
        for e in best.entities
    )
    # The file's comments name its own entities as speakers, whose ids the new ones may take.
    blocks = tuple(map(without_roles, document.treebank))
    resolved = replace(document, annotation=best.updated(entities=entities), treebank=blocks)
    if said.speeches is not None:
        resolved = _with_speech(resolved, said.speeches)
    return (
        resolved.credited(status="unverified", resolver=suggester),
        replace(said, notes=[*analyses.notes, *said.notes]),
    )


def resolve_by(document: Document, given: Annotation, name: str, finds_mentions: bool) -> Document:
    """Returns the document with an outside annotation, or with its own mentions linked by that."""
    if not finds_mentions:
        given = _linked_like(unlinked(document), given)
    blocks = tuple(map(without_roles, document.treebank))
    resolved = replace(document, annotation=given, treebank=blocks)
    return resolved.credited(status="unverified", resolver=name)


def _linked_like(document: Document, given: Annotation) -> Annotation:
    own = document.annotation
    pairs = (one for one in counterparts([own, given]) if len(one) == 2)
    theirs = {
        one[0].id: one[1].entity
        for one in pairs
        if own.type_of(one[0]) in (None, given.type_of(one[1]))
    }
    numbers: dict[tuple[bool, str], int] = {}
    keys = ((m.id in theirs, theirs.get(m.id, m.id)) for m in own.mentions)
    best = linked(document, [numbers.setdefault(key, len(numbers)) for key in keys]).annotation
    ids = {key: best.mention[mention].entity for mention, key in theirs.items()}
    speeches = (
        one.with_entities({k: ids.get(k) for k in one.entity_ids}) for one in given.speeches
    )
    return best.updated(speeches=[one for one in speeches if one.speaker])


def _with_speech(document: Document, suggested: Sequence[SuggestedSpeech]) -> Document:
    """Puts in the speech whose speaker is known."""
    annotation = document.annotation
    by_span = {mention.spans: mention for mention in annotation.mentions}

    def entity(candidates: Sequence[Candidate]) -> str | None:
        if not candidates:
            return None
        other = candidates[0].other
        return (
            annotation.mention[other] if isinstance(other, str) else by_span[Span(*other),]
        ).entity

    speeches = [
        Speech(f"s{number}", tuple(one.spans), entity(one.speakers), entity(one.addressees))
        for number, one in enumerate(suggested, start=1)
        if one.speakers
    ]
    return replace(document, annotation=annotation.updated(speeches=speeches))
