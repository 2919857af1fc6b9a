"""The contract of a suggester. `coref.suggesters` lists the implementations.

`prepare` is the slow step, which depends only on the text. `suggest` is the quick one, which runs
after every edit and never goes against what people have decided.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Protocol

from coref.annotation import Annotation, Entity, Mention
from coref.cast import Cast
from coref.document import Document
from coref.encoder import Embedding
from coref.messages import Message
from coref.suggestions.model import Model, Part
from coref.syntax import Parse
from coref.text import Span


class SuggestedLink(NamedTuple):
    """A link from the entity of `mention` to the earlier entity of `antecedent`.

    `reasons` and `doubts` are sentences for and against it, the strongest first.
    """

    mention: str
    antecedent: str
    probability: float | None
    reasons: Sequence[Message]
    doubts: Sequence[Message] = ()


class Candidate(NamedTuple):
    """A mention that may corefer: `other` is its id, or its span if it is only suggested."""

    other: str | Sequence[int]
    probability: float | None
    reasons: Sequence[Message]


class SuggestedMention(NamedTuple):
    """A span that may be a mention. A type that is not `firm` yields to that of its entity.

    It has `doubts` where another suggester disagrees.
    """

    span: Span
    type: str | None
    probability: float | None
    reason: Message
    candidates: Sequence[Candidate] = ()
    firm: bool = True
    doubts: Sequence[Message] = ()


class SuggestedSpeech(NamedTuple):
    """Words that may be direct speech. The first candidate for a role is the one suggested.

    A role with no candidates is thought to be nobody's that the text mentions.
    """

    spans: Sequence[Span]
    speakers: Sequence[Candidate]
    addressees: Sequence[Candidate]


@dataclass(frozen=True)
class Suggestions:
    """A suggester's result.

    `links` are among the decided mentions, in reading order and the best for each first.

    `labels` is the best partition: a number for each decided or suggested mention, in reading
    order. `syntax` names the analyser that was used. `speeches` is None from a suggester that does
    not look for any. `covers` is the stretch in which it looked for mentions, if not the whole.
    """

    links: Sequence[SuggestedLink]
    mentions: Sequence[SuggestedMention]
    labels: Sequence[int]
    syntax: str
    notes: Sequence[Message] = ()
    speeches: Sequence[SuggestedSpeech] | None = None
    covers: Span | None = None


@dataclass(frozen=True)
class Options:
    """A caller's choices. What the `model` has no part for is done as Paatra is shipped."""

    model: Model = Model()  # noqa: RUF009
    finds_mentions: bool = False
    seed: int = 0
    exact_map: bool = False
    closest_first: bool = False


class Analyses(Protocol):
    """The costly analyses of one text, which the caller computes once and stores."""

    def parse(self) -> Parse | None: ...

    def embed(self, encoder: str) -> Embedding | None:
        """Gives None without the encoder. The shipped one's may hold only the first words."""


Advance = Callable[[float], None]


class Progress:
    """Hears which stage has begun, and the share of it that is done. This one tells nobody."""

    def begin(self, stage: Message) -> None:
        pass

    def advance(self, done: float) -> None:
        pass


class PreparedText(Protocol):
    def suggest(
        self, decisions: Annotation, progress: Progress, near: int | None, cast: Cast | None = None
    ) -> Suggestions:
        """Suggests links and mentions, among them any names of the `cast`.

        With an offset as `near`, a long text may get mentions only around it.
        """


class Suggester(Protocol):
    @property
    def title(self) -> str: ...

    @property
    def required_part(self) -> Part[Any] | None:
        """Returns the part of a trained model that it cannot work without."""

    def encoder(self, options: Options, language: str | None) -> str | None:
        """Names the encoder that `prepare` will ask its analyses for, if there is one."""

    def prepare(self, document: Document, analyses: Analyses, options: Options) -> PreparedText:
        """Reads the document's text, and nothing of its annotation."""


def with_suggested(document: Document, suggested: Iterable[SuggestedMention]) -> Document:
    """Adds each suggested mention to the document, in an entity of its own with the same id."""
    given = document.annotation
    mentions, entities = list(given.mentions), list(given.entities)
    for one in suggested:
        key = f"at{one.span.start}to{one.span.end}"
        while key in given.mention or key in given.entity:
            key += "+"
        mentions.append(Mention(key, (one.span,), key))
        entities.append(Entity(key, key, one.type if one.firm else None))
    annotation = given.updated(mentions=mentions, entities=entities)
    return replace(document, annotation=annotation)
