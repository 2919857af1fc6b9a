"""What is known about the mentions of a document before any link is guessed."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from coref.annotation import Annotation, Kind
from coref.document import Document
from coref.languages import Series, language_for
from coref.languages.kinds import guess_kind
from coref.mln import Clusters
from coref.syntax import SURFACE, Parse, Structure, dependency, surface
from coref.text import Span, wording
from coref.text.normalization import normalize

Derived = TypeVar("Derived")
_Given = tuple[tuple[Span, ...], Kind | None, str | None]


class Profile(NamedTuple):
    """A mention as rules see it. `words` are normalized, without punctuation or case markers."""

    number: int
    tokens: range
    sentence: int
    words: tuple[str, ...]
    written: str
    type: str | None
    kind: Kind
    series: Series | None
    definite: bool

    def agrees_in_type(self, other: "Profile") -> bool:
        return self.type is None or other.type is None or self.type == other.type


class Evidence:
    """The facts about a document's mentions, which are numbered in reading order.

    `earlier` is the evidence for the same text before an edit. It saves time, and changes nothing.
    """

    def __init__(
        self, document: Document, parse: Parse | None = None, earlier: "Evidence | None" = None
    ) -> None:
        self.document = document
        self.language = language_for(document.language)
        self.parse = parse
        self.words = document.text.normalized
        annotation = document.annotation
        self.mentions = annotation.mentions
        self._given: list[_Given] = [
            (m.spans, m.kind, annotation.type_of(m)) for m in self.mentions
        ]
        if earlier and (earlier.document.text, earlier.language, earlier.parse) != (
            document.text,
            self.language,
            parse,
        ):
            earlier = None
        known = dict(zip(earlier._given, earlier.profiles, strict=True)) if earlier else {}
        self.profiles: list[Profile] = [
            Profile(number, *known[given][1:]) if given in known else self._profile(number, *given)
            for number, given in enumerate(self._given)
        ]
        same_mentions = earlier and earlier._given == self._given
        self._derived: dict[object, Any] = earlier._derived if earlier and same_mentions else {}

    def derived(self, make: Callable[["Evidence"], Derived]) -> Derived:
        """Caches `make(self)` until a mention or a type changes. It must not look at links."""
        if make not in self._derived:
            self._derived[make] = make(self)
        found: Derived = self._derived[make]
        return found

    @property
    def surface(self) -> Structure:
        return self.derived(_surface)

    @property
    def structure(self) -> Structure:
        """Returns the syntax from the parse if there is one, and otherwise `surface`."""
        return self.derived(_structure)

    @property
    def analyser(self) -> str:
        return self.parse.analyser if self.parse else SURFACE

    def _profile(
        self, number: int, spans: tuple[Span, ...], kind: Kind | None, type: str | None
    ) -> Profile:
        text, language = self.document.text, self.language
        tokens = text.tokens_in(Span(spans[0].start, spans[-1].end))
        words = [
            normalize(text.content[max(span.start, token.start) : min(span.end, token.end)])
            for span in spans
            for token in map(text.tokens.__getitem__, text.tokens_in(span))
        ]
        words = [word for word in words if word[:1].isalnum()]
        while len(words) > 1 and words[-1] in language.postpositions:
            words.pop()
        if not tokens:  # a zero mention stands at the word beside it
            beside = min(tokens.start, len(text.tokens) - 1)
            tokens = range(beside, beside + 1)
        kind = kind or guess_kind(words, language)
        determiners = {self.words[tokens[0] - 1] if tokens[0] else "", *words[:1]}
        return Profile(
            number=number,
            tokens=tokens,
            sentence=text.sentence_of[tokens[0]],
            words=tuple(words),
            written=wording(text.content, spans),
            type=type,
            kind=kind,
            series=language.pronouns.get(words[0]) if words and kind is Kind.PRONOUN else None,
            definite=kind is not Kind.PRONOUN
            and not determiners.isdisjoint(language.demonstratives),
        )

    def decisions(self) -> Clusters:
        """Returns what a person has settled: links, rejections and types."""
        of_type: dict[str | None, int] = {None: 0}
        for profile in self.profiles:
            if profile.type:
                of_type[profile.type] = of_type.get(profile.type, 0) | 1 << profile.number
        typed = sum(of_type.values())
        others = {name: typed ^ members if name else 0 for name, members in of_type.items()}
        clusters = Clusters([others[profile.type] for profile in self.profiles])
        for number, first in enumerate(first_mentions(self.document.annotation)):
            if first != number:
                clusters.join(first, number)
        numbers = {mention.id: number for number, mention in enumerate(self.mentions)}
        for rejection in self.document.annotation.rejections:
            own = numbers[rejection.mention]
            refused = 1 << numbers[rejection.other] if rejection.other else (1 << own) - 1
            clusters.apart[clusters.root(own)] |= refused
        return clusters


def first_mentions(annotation: Annotation) -> list[int]:
    """Returns, for each mention, the index of the first mention of its entity."""
    firsts: dict[str, int] = {}
    return [firsts.setdefault(m.entity, index) for index, m in enumerate(annotation.mentions)]


def _surface(evidence: Evidence) -> Structure:
    phrases = [profile.tokens for profile in evidence.profiles]
    return surface.analyse(evidence.document.text, evidence.language, phrases)


def _structure(evidence: Evidence) -> Structure:
    if evidence.parse is None:
        return evidence.surface
    phrases = [profile.tokens for profile in evidence.profiles]
    text = evidence.document.text
    return dependency.refine(evidence.surface, evidence.parse, text, evidence.language, phrases)
