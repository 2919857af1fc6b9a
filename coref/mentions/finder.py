"""Fits what a detector finds in a text around what a person has already tagged in it."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import chain

from coref.annotation import Annotation, Kind, Mention
from coref.annotation.entity_types import PERSON
from coref.cast import Cast
from coref.cast.names import key_of
from coref.document import Document
from coref.languages import language_for
from coref.languages.kinds import kind_of
from coref.languages.occurrences import Occurrences
from coref.mentions.rules import by_rules, with_titles
from coref.mentions.tags import TaggedText, span_of
from coref.mentions.words import Pos
from coref.messages import message
from coref.suggestions import SuggestedMention
from coref.syntax import Parse
from coref.text import Span, wording


class MentionFinder:
    """Reads the text once. Call `find` again after each edit."""

    def __init__(
        self,
        document: Document,
        parse: Parse | None = None,
        detect: Callable[[TaggedText], list[SuggestedMention]] = by_rules,
    ) -> None:
        self._text = document.text
        self._tagged = tagged = TaggedText(document.text, language_for(document.language), parse)
        self._found = detect(tagged)
        self._occurrences = Occurrences(document.text, tagged.language)

    def find(
        self, annotation: Annotation, cast: Cast | None = None, names_first: bool = True
    ) -> list[SuggestedMention]:
        """Lists the mentions in reading order, but for tagged ones and those that cross them.

        Tagged names and those of the `cast` are looked for too. `names_first` prefers those to the
        detector's mentions.
        """
        over: dict[int, list[tuple[Span, str | None]]] = defaultdict(list)

        def cover(span: Span, type: str | None) -> None:
            for token in self._text.tokens_in(span):
                over[token].append((span, type))

        def fits(suggested: SuggestedMention) -> bool:
            others = (other for t in self._text.tokens_in(suggested.span) for other in over[t])
            return all(self._nests((suggested.span, suggested.type), other) for other in others)

        for mention in annotation.mentions:
            for span in mention.spans:
                cover(span, annotation.type_of(mention))
        detected = [self._typed(one, cast) for one in self._found] if cast else self._found
        found = [] if names_first else list(filter(fits, detected))
        for suggested in found:
            cover(suggested.span, suggested.type)
        for suggested in chain(self._known_names(annotation), self._names_of(cast) if cast else ()):
            if fits(suggested):
                found.append(suggested)
                cover(suggested.span, suggested.type)
        if names_first:
            found += filter(fits, detected)
        return sorted(found, key=lambda suggested: (suggested.span.start, -suggested.span.end))

    def _typed(self, suggested: SuggestedMention, cast: Cast) -> SuggestedMention:
        known = cast.named(suggested.span.of(self._text.content))
        return (
            suggested._replace(type=known.type)
            if known and known.proper and known.type
            else suggested
        )

    def _names_of(self, cast: Cast) -> Iterator[SuggestedMention]:
        """Finds the cast's names, or a part of a person's, in the text, longest first."""
        tagged, content = self._tagged, self._text.content
        keys = dict.fromkeys(one.key for one in cast.known if one.proper)
        parts = dict.fromkeys(
            (w,) for one in cast.known if one.key in keys and one.type == PERSON for w in one.key
        )
        for key in sorted(keys | parts, key=len, reverse=True):
            for run in self._occurrences.of(tuple(map(tagged.language.stem, key))):
                words = span_of(self._text, run).of(content)
                is_name = key in keys or tagged.listed[run[0]] is Pos.UNKNOWN
                if (
                    is_name
                    and key_of(words, tagged.language) == key
                    and (known := cast.named(words))
                ):
                    run = with_titles(tagged, run) if known.type == PERSON else run
                    reason = message("mention.in_cast", words=words)
                    yield SuggestedMention(span_of(self._text, run), known.type, None, reason)

    def _nests(self, one: tuple[Span, str | None], other: tuple[Span, str | None]) -> bool:
        """Says whether two mentions nest, as in जयपुर पुलिस and उसकी माँ, but not राम सिंह."""
        (inner, inner_type), (outer, outer_type) = sorted(
            (one, other), key=lambda item: item[0].end - item[0].start
        )
        last = self._text.tokens_in(inner)[-1]
        if inner.start < outer.start or self._text.tokens[last].end >= outer.end:
            return False
        modifies = self._tagged.follows_genitive(last + 1) or (
            self._tagged.form_at(last, 1) in self._tagged.language.genitives
        )
        return modifies or (inner_type != outer_type and None not in (inner_type, outer_type))

    def _known_names(self, annotation: Annotation) -> Iterator[SuggestedMention]:
        """Finds each tagged name, or a part of one, elsewhere in the text, longest first."""
        tagged, content = self._tagged, self._text.content
        names: dict[tuple[str, ...], Mention] = {}
        for mention in annotation.mentions:
            if len(mention.spans) > 1 or kind_of(mention, content, tagged.language) != Kind.NAME:
                continue
            keys = self._occurrences.keys_of(mention.spans[0])
            names[keys] = mention
            if annotation.type_of(mention) == PERSON:
                for key, token in zip(keys, self._text.tokens_in(mention.spans[0]), strict=True):
                    if tagged.listed[token] is Pos.UNKNOWN and len(key) > 2:
                        names.setdefault((key,), mention)
        longer = {token: name for name in tagged.names for token in name.tokens}
        for keys in sorted(names, key=len, reverse=True):
            named = annotation.type_of(names[keys])
            reason = message("mention.tagged_elsewhere", words=wording(content, names[keys].spans))
            for run in self._occurrences.of(keys):
                if named in (PERSON, None):
                    first, last = longer.get(run[0]), longer.get(run[-1])
                    start = first.tokens.start if first else run.start
                    run = with_titles(tagged, range(start, last.tokens.stop if last else run.stop))
                yield SuggestedMention(span_of(self._text, run), named, None, reason)
