"""Lines up two files' documents and mentions, although their spacing may differ."""

from collections.abc import Sequence
from dataclasses import replace

from coref.annotation import Annotation
from coref.document import Document
from coref.errors import InputError
from coref.metrics.measures import Partition
from coref.text import Span, Text
from coref.translation import gettext, ngettext


def partition(annotation: Annotation, text: Text) -> Partition:
    """Returns the entities, with each mention known by its place among the tokens."""
    return [
        {tuple(_place(span, text) for span in mention.spans) for mention in chain}
        for chain in annotation.chains.values()
    ]


def _place(span: Span, text: Text) -> tuple[int, ...]:
    tokens = text.tokens_in(span)
    if not tokens:
        before = text.tokens[tokens.start - 1].end if tokens.start else 0
        return tokens.start, span.start - before
    first, last = text.tokens[tokens[0]], text.tokens[tokens[-1]]
    return tokens[0], span.start - first.start, tokens[-1], last.end - span.end


def comparable(documents: Sequence[Document]) -> list[Annotation]:
    """Returns the annotations with equal offsets for equal places among the tokens."""
    if len({document.text.content for document in documents}) == 1:
        return [document.annotation for document in documents]
    width = 2 * max(token.end - token.start for one in documents for token in one.text.tokens)

    def spread(span: Span, text: Text) -> Span:
        match _place(span, text):
            case first, skipped, last, left:
                return Span(first * width + skipped, (last + 1) * width - left)
            case place:
                return Span(*[place[0] * width + place[1]] * 2)

    return [
        Annotation.of(
            (
                replace(mention, spans=tuple(spread(span, one.text) for span in mention.spans))
                for mention in one.annotation.mentions
            ),
            one.annotation.entities,
        )
        for one in documents
    ]


def pair_documents(
    key: Sequence[Document], response: Sequence[Document], notes: list[str]
) -> list[tuple[Document, Document]]:
    """Pairs each key document with a response, by name if the names allow, or else by order."""
    by_name = {document.name: document for document in response}
    key_names = {document.name for document in key}
    if len(by_name) == len(response) and len(key_names) == len(key) and by_name.keys() <= key_names:
        pairs = [(one, by_name.get(one.name) or Document(one.name, one.text)) for one in key]
        if missing := len(key) - len(response):
            notes.append(
                ngettext(
                    "The response lacks %(count)s of the key's documents; it scores nothing.",
                    "The response lacks %(count)s of the key's documents; they score nothing.",
                    missing,
                    count=missing,
                )
            )
    elif len(key) == len(response):
        pairs = list(zip(key, response, strict=True))
    else:
        raise InputError(
            ngettext(
                "The key has %(count)s document and the response %(response)s, "
                "and their names do not say which belong together.",
                "The key has %(count)s documents and the response %(response)s, "
                "and their names do not say which belong together.",
                len(key),
                count=len(key),
                response=len(response),
            )
        )
    for one, other in pairs:
        if one.text.normalized != other.text.normalized:
            notes.append(
                gettext(
                    "%(name)s: the words differ. Mentions were aligned by position.", name=one.name
                )
            )
    return pairs
