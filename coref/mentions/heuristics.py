"""The first three detectors of the Bengali paper's section 2.1, kept for comparison."""

from collections.abc import Callable

from coref.annotation.entity_types import PERSON
from coref.mentions.tags import TaggedText, span_of
from coref.mentions.words import Pos
from coref.messages import message
from coref.suggestions import SuggestedMention
from coref.translation import gettext_noop


def noun_phrases(tagged: TaggedText) -> list[SuggestedMention]:
    spans = (span_of(tagged.text, chunk) for chunk in tagged.chunks)
    return [SuggestedMention(span, None, None, message("mention.noun_phrase")) for span in spans]


def names_and_pronouns(tagged: TaggedText) -> list[SuggestedMention]:
    names = [
        SuggestedMention(span_of(tagged.text, n.tokens), n.type, None, n.reason)
        for n in tagged.names
    ]
    return names + [
        SuggestedMention(span, None, None, message("mention.pronoun"), firm=False)
        for span, pos in zip(tagged.text.tokens, tagged.pos, strict=True)
        if pos is Pos.PRONOUN
    ]


def persons_and_pronouns(tagged: TaggedText) -> list[SuggestedMention]:
    return [p for p in names_and_pronouns(tagged) if p.type == PERSON or not p.firm]


HEURISTICS: dict[str, Callable[[TaggedText], list[SuggestedMention]]] = {
    gettext_noop("Noun phrases"): noun_phrases,
    gettext_noop("Names and pronouns"): names_and_pronouns,
    gettext_noop("Persons and pronouns"): persons_and_pronouns,
}
